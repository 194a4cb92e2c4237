name: sales-call
description: Sell the Halden plan on a first call.
knowledge: The plan costs 40 EUR a month, and has no set-up fee.
steps:
  - id: greet
    do: Greet the customer, and ask what they need.
  - id: pitch
    do: Say how the plan meets that need.
    next:
      - to: objection
        when: the customer objects
      - close
  - id: objection
    do: Hear the objection out, and answer it.
    knowledge: Never offer more than 10% off.
    next: [close, farewell]
  - id: close
    do: Ask for the order.
    when: not dislikes(?customer, subscriptions)
    end: true
  - id: farewell
    do: Thank them, and offer to call again.
