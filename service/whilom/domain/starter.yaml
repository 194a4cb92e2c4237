# The predicates that every space starts with.
#
# Stored facts depend on `kind`, `one_per`, `identified_by` and the roles, so adding a predicate here, or changing
# one of those, needs a migration that derives those facts again. Wordings can change freely.
#
# A wording that several predicates share is read as the first whose role types fit, and ends all of them.
# A role's aliases are what extractors may call it: `subject`, `object`, a preposition or a near synonym.
# A claim's sentence uses the first wording if that is inflected ("is part of"), else the predicate's name,
# and leads into each role with its first alias that is a preposition, unless `object` comes earlier.
predicates:
  lives_in:
    description: has their home in a place
    roles:
      person: {type: person, aliases: [subject, resident]}
      place: {type: place, aliases: [object, location, city, destination]}
    one_per: [person]
    identified_by: [person, place]
    wordings: [live in, reside in, live, reside]
    start_wordings: [move to, move back to, relocate to, settle in, emigrate to, move, relocate]
    end_wordings: [leave, move out of, move away from, move from]
  works_at:
    description: is employed by an organisation
    roles:
      person: {type: person, aliases: [subject, employee]}
      employer: {type: organisation, aliases: [object, company, organisation, organization, workplace]}
    one_per: [person]
    identified_by: [person, employer]
    wordings: [work at, work for, employed by, employed at, have job at]
    start_wordings: [join, rejoin, start at, start work at, start job at, hired by, hired at, get job at,
                     take job at, land job at]
    end_wordings: [leave, quit, resign from, retire from, fired from, fired by, laid off from, laid off by,
                   quit job at, leave job at, lose job at]
  has_title:
    description: holds a job title, or has a trade
    roles:
      person: {type: person, aliases: [subject]}
      title: {type: value, aliases: [object, job, role, position]}
    identified_by: [person, title]
    wordings: [works as, serve as, employed as]
    start_wordings: [promoted to, appointed as, hired as, start as, join as, get job as]
    end_wordings: [step down as, resign as, retire as]
  reports_to:
    description: has someone as their manager
    roles:
      person: {type: person, aliases: [subject, employee]}
      manager: {type: person, aliases: [object, boss]}
    one_per: [person]
    identified_by: [person, manager]
    wordings: [report to]
  leads:
    description: is in charge of a team, project or organisation
    roles:
      leader: {aliases: [subject, person, manager]}
      group: {aliases: [object, team, project, organisation]}
    identified_by: [leader, group]
    wordings: [lead, head, manage, direct, chair]
    start_wordings: [take over, take charge of]
    end_wordings: [step down from, hand over]
  member_of:
    description: belongs to a group
    roles:
      member: {aliases: [subject, person]}
      group: {aliases: [object, organisation, team]}
    identified_by: [member, group]
    wordings: [is a member of, belong to]
    start_wordings: [join, sign up for]
    end_wordings: [leave, quit, drop out of]
  works_on:
    description: takes part in a project
    roles:
      person: {aliases: [subject]}
      project: {aliases: [object]}
    identified_by: [person, project]
    wordings: [work on]
    start_wordings: [assigned to]
  studies_at:
    description: is a student of a school
    roles:
      student: {aliases: [subject, person]}
      school: {type: organisation, aliases: [object, university]}
    identified_by: [student, school]
    wordings: [study at]
    start_wordings: [enrol at, enroll at]
    end_wordings: [graduate from, drop out of]
  married_to:
    description: is someone's spouse
    roles:
      person: {aliases: [subject]}
      spouse: {type: person, aliases: [object, partner]}
    one_per: [person]
    identified_by: [person, spouse]
    wordings: [is married to]
    start_wordings: [marry, get married to]
    end_wordings: [divorce, divorced from]
  related_to:
    description: is family, a friend or a colleague of someone
    roles:
      person: {aliases: [subject]}
      other: {type: person, aliases: [object, of, relative]}
      relation: {type: value, aliases: [as, relationship]}
    wordings: [is related to]
  owns:
    description: has something as their property
    roles:
      owner: {aliases: [subject, person]}
      thing: {aliases: [object, item]}
    identified_by: [owner, thing]
    wordings: [own, possess]
    start_wordings: [inherit, adopt]
    end_wordings: [sell, give away, get rid of, donate]
  likes:
    description: enjoys or prefers something
    roles:
      person: {aliases: [subject]}
      thing: {aliases: [object, activity, item]}
    identified_by: [person, thing]
    wordings: [like, love, enjoy, prefer, adore]
  dislikes:
    description: does not like something
    roles:
      person: {aliases: [subject]}
      thing: {aliases: [object, activity, item]}
    identified_by: [person, thing]
    wordings: [dislike, hate, detest]
  allergic_to:
    description: has an allergy
    roles:
      person: {aliases: [subject]}
      allergen: {aliases: [object, to]}
    identified_by: [person, allergen]
    wordings: [is allergic to, have allergy to]
  uses:
    description: uses a tool, product or service
    roles:
      user: {aliases: [subject, person]}
      thing: {aliases: [object, tool, product]}
    identified_by: [user, thing]
    wordings: [use, rely on]
    start_wordings: [switch to, migrate to]
    end_wordings: [switch from, migrate from]
  based_in:
    description: has its seat in a place
    roles:
      organisation: {aliases: [subject, company]}
      place: {type: place, aliases: [object, location, city]}
    one_per: [organisation]
    identified_by: [organisation, place]
    wordings: [is based in, headquartered in]
    start_wordings: [relocate to, move to]
  part_of:
    description: is a part or subsidiary of something
    roles:
      part: {aliases: [subject]}
      whole: {aliases: [object, of]}
    identified_by: [part, whole]
    wordings: [is part of, is a subsidiary of]
  supplies:
    description: regularly provides goods or services
    roles:
      supplier: {aliases: [subject]}
      customer: {aliases: [object, client]}
      goods: {aliases: [with, item, product]}
    wordings: [supply]
  subscribes_to:
    description: pays for a plan or service
    roles:
      customer: {aliases: [subject, person]}
      plan: {aliases: [object, service]}
    identified_by: [customer, plan]
    wordings: [subscribe to]
    end_wordings: [cancel, unsubscribe from]
  owes:
    description: has a debt
    roles:
      debtor: {aliases: [subject]}
      creditor: {aliases: [recipient, to, object]}
      amount: {type: value, aliases: [money]}
    wordings: [owe]
  born:
    kind: event
    description: was born
    roles:
      person: {aliases: [subject, object]}
      place: {type: place, aliases: [in, location]}
    identified_by: [person]
    wordings: [was born]
  met:
    kind: event
    description: people met
    roles:
      person: {aliases: [subject]}
      other: {aliases: [object, with]}
      place: {aliases: [at, in, location]}
    wordings: [meet, meet with]
  visited:
    kind: event
    description: went to a place or attended something
    roles:
      person: {aliases: [subject, visitor]}
      place: {aliases: [object, to, destination, location]}
      companion: {aliases: [with]}
    wordings: [visit, attend, go to, travel to, fly to]
  sold:
    kind: event
    description: a sale
    roles:
      seller: {aliases: [subject]}
      item: {aliases: [object, thing, product]}
      buyer: {aliases: [to, recipient, customer]}
      price: {type: value, aliases: [for, amount]}
    wordings: [sell]
  bought:
    kind: event
    description: a purchase
    roles:
      buyer: {aliases: [subject]}
      item: {aliases: [object, thing, product]}
      seller: {aliases: [from]}
      price: {type: value, aliases: [for, amount]}
    wordings: [buy, purchase, acquire]
  lent:
    kind: event
    description: a loan
    roles:
      lender: {aliases: [subject]}
      borrower: {aliases: [recipient, to]}
      item: {aliases: [object, thing]}
      amount: {type: value, aliases: [object, money]}
    wordings: [lend, loan]
  paid:
    kind: event
    description: a payment
    roles:
      payer: {aliases: [subject]}
      payee: {aliases: [recipient, to, object]}
      amount: {type: value, aliases: [object, money]}
      purpose: {aliases: [for]}
    wordings: [pay]
  gave:
    kind: event
    description: a gift or a handover
    roles:
      giver: {aliases: [subject]}
      item: {aliases: [object, thing]}
      recipient: {aliases: [to]}
    wordings: [give]
  introduced:
    kind: event
    description: brought two parties together
    roles:
      introducer: {aliases: [subject]}
      person: {aliases: [object]}
      other: {aliases: [to]}
    wordings: [introduce]
  founded:
    kind: event
    description: started an organisation
    roles:
      founder: {aliases: [subject]}
      organisation: {aliases: [object, company]}
      place: {aliases: [in, location]}
    wordings: [co-founded, establish]
  signed:
    kind: event
    description: signed an agreement
    roles:
      signer: {aliases: [subject, person]}
      agreement: {aliases: [object, contract, document]}
      counterparty: {aliases: [with]}
    wordings: [sign]
