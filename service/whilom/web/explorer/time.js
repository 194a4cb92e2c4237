// Valid time as milliseconds, and as the labels of sliders and axes. All of it is in UTC.

const DAY = 86_400_000;
const YEAR = 365.25 * DAY;
const LAST = Date.parse("9999-12-31");
const UNITS = [
  ...[1, 2, 7, 14].map((days) => ({ days, size: days * DAY, digits: 10 })),
  ...[1, 3, 6].map((months) => ({ months, size: (months * YEAR) / 12, digits: 7 })),
  ...[1, 2, 5, 10, 20, 50, 100, 200, 500, 2000].map((years) => ({ months: 12 * years, size: years * YEAR, digits: 4 })),
];

export const startOf = (fact) => Date.parse(fact.valid.startTime);
export const endOf = (fact) => (fact.valid.endTime ? Date.parse(fact.valid.endTime) : Infinity);
export const changesOf = (facts) => facts.flatMap((fact) => [startOf(fact), endOf(fact)]).filter(Number.isFinite);
export const periodText = ({ text = "" }) => text.replace(/T[\d:.]+(Z|[+-][\d:]+)/g, "");
export const clockText = (timestamp) => timestamp.slice(0, 19).replace("T", " ");

/** When the facts' sources spoke. */
export function tellingsOf(facts) {
  const evidence = facts.flatMap((fact) => [...(fact.evidence ?? []), ...(fact.endedBy ? [fact.endedBy] : [])]);
  return evidence.map((each) => Date.parse(each.saidAt)).filter(Number.isFinite);
}

/** About `most` round dates, from one at or before `from` to one after `to`. */
export function roundDates(from, to, most) {
  const unit = UNITS.find((each) => (to - from) / each.size <= most) ?? UNITS.at(-1);
  const date = new Date(Math.floor(from / DAY) * DAY);
  if (unit.months) {
    const months = 12 * date.getUTCFullYear() + date.getUTCMonth();
    date.setUTCFullYear(0, months - (months % unit.months), 1);
  }
  const dates = [];
  while (date <= LAST && !(dates.at(-1)?.at > to)) {
    if (date.getUTCFullYear() > 0) dates.push({ at: +date, text: date.toISOString().slice(0, unit.digits) });
    if (unit.months) date.setUTCMonth(date.getUTCMonth() + unit.months);
    else date.setUTCDate(date.getUTCDate() + unit.days);
  }
  return dates;
}

/** The midnight that `round` takes `at` to. */
export function dateOf(at, round) {
  const date = new Date(Math.min(round(at / DAY) * DAY, LAST));
  return { at: +date, text: date.toISOString().slice(0, 10) };
}

/** An axis with room for the facts' changes. `place` gives a time as a percentage of its width. */
export function axisFor(facts) {
  const changes = changesOf(facts).sort((one, other) => one - other);
  const [earliest, tenth] = [changes[0], changes[Math.floor(changes.length / 10)]];
  const last = changes.at(-1) > earliest ? changes.at(-1) : Math.max(earliest, Date.now());
  // A few that lie far back would squeeze all the rest. They stand at the left edge instead.
  const first = last > tenth && tenth - earliest > 2 * (last - tenth) ? tenth : earliest;
  const span = Math.max(last - first, 10 * DAY);
  const [from, to] = [first - span / 30, last + span / 3];
  const place = (at) => Math.min(100, Math.max(0, (100 * (at - from)) / (to - from)));
  return { place, ticks: roundDates(from, to, 9).filter(({ at }) => at >= from && place(at) < 94) };
}
