// Writes dates and times after the pattern of a column's cells.

const SECONDS = { minute: 60, hour: 3600, day: 86_400 };
/** Hours, minutes, seconds, the half of the day, and the zone with its sign, hours and minutes. */
const CLOCK =
  /(\d\d?):\d\d(:\d\d)?(?:[.,]\d+)?(\s?[ap]m)?(\s?(?:z|utc|gmt)?(?:([-+])(\d\d):?(\d\d)?)?)$/i;
const DATE_PART = /q[1-4]|[a-z]{3,9}|\d+(?:st|nd|rd|th)?/gi;
const WEEKDAY = /^(mon|tue|wed|thu|fri|sat|sun)/i;

const padded = (count: number, length = 2): string => String(count).padStart(length, "0");

/** For days since 1970. `order` is that of day, month and year, where the cells do not show it. */
export function dateWriter(cells: readonly string[], order = "ymd"): (days: number) => string {
  // The longest has a time if any does, and a month's whole name.
  const pattern = cells.reduce((longest, cell) => (cell.length > longest.length ? cell : longest));
  const clock = CLOCK.exec(pattern);
  const [, , hasSeconds, , zone = "", sign, hours = 0, minutes = 0] = clock ?? [];
  const offset = (sign === "-" ? -1 : 1) * (+hours * SECONDS.hour + +minutes * SECONDS.minute);
  const step = clock ? (hasSeconds ? 1 : SECONDS.minute) : SECONDS.day;
  const day = pattern.slice(0, clock?.index);
  const parts: string[] = day.match(DATE_PART) ?? [];
  const numbers = parts.filter((part) => /^\d/.test(part));
  const namesMonth = parts.some((part) => !/^\d/.test(part) && !WEEKDAY.test(part));
  const roles = namesMonth
    ? "dy".slice(-numbers.length)
    : /^\d{4}/.test(numbers[0])
      ? "ymd"
      : order;
  const width = cells.some((cell) => /(^|[^\dq])\d(?!\d)/i.test(cell.replace(CLOCK, ""))) ? 1 : 2;
  const writeClock = clock && clockWriter(cells);

  return (days) => {
    const seconds = Math.round((days * SECONDS.day + offset) / step) * step;
    const date = new Date(1000 * seconds);
    let number = 0;
    const text = day.replace(DATE_PART, (part) => {
      if (/^q\d/i.test(part)) return part[0] + (Math.floor(date.getUTCMonth() / 3) + 1);
      if (!/^\d/.test(part)) return nameLike(part, date);
      const role = roles[number++];
      if (role === "y") return padded(date.getUTCFullYear(), 4).slice(-part.length);
      return padded(role === "m" ? date.getUTCMonth() + 1 : date.getUTCDate(), width);
    });
    if (!writeClock) return text;
    return text + writeClock(seconds - Math.floor(seconds / SECONDS.day) * SECONDS.day) + zone;
  };
}

/** For hours: times of day, or durations. */
export function timeWriter(cells: readonly string[]): (hours: number) => string {
  const writeClock = clockWriter(cells);
  const countsDays = cells.some((cell) => /day|^-?P/.test(cell));
  return (hours) => {
    const seconds = Math.round(Math.abs(hours) * SECONDS.hour);
    const text = countsDays
      ? `${Math.floor(seconds / SECONDS.day)} days ${writeClock(seconds % SECONDS.day)}`
      : writeClock(seconds);
    return hours < 0 ? `-${text}` : text;
  };
}

function clockWriter(cells: readonly string[]): (seconds: number) => string {
  const clocks = cells.map((cell) => CLOCK.exec(cell) ?? []);
  const width = clocks.some(([, hours]) => hours?.length === 1) ? 1 : 2;
  const hasSeconds = clocks.some(([, , seconds]) => seconds);
  const half = clocks.map(([, , , own]) => own).find(Boolean);
  return (exact) => {
    const seconds = hasSeconds ? exact : Math.round(exact / SECONDS.minute) * SECONDS.minute;
    const hours = Math.floor(seconds / SECONDS.hour);
    const parts = [
      padded(half ? hours % 12 || 12 : hours, width),
      padded(Math.floor(seconds / SECONDS.minute) % 60),
      ...(hasSeconds ? [padded(seconds % 60)] : []),
    ];
    const suffix = half?.replace(/[ap]/i, (letter) =>
      inCaseOf(letter, hours % 24 < 12 ? "a" : "p"),
    );
    return parts.join(":") + (suffix ?? "");
  };
}

/** The date's weekday or month, whichever `name` is. */
function nameLike(name: string, date: Date): string {
  const form = { [WEEKDAY.test(name) ? "weekday" : "month"]: name.length > 3 ? "long" : "short" };
  return inCaseOf(name, date.toLocaleString("en-US", { ...form, timeZone: "UTC" }));
}

function inCaseOf(pattern: string, word: string): string {
  if (pattern === pattern.toUpperCase()) return word.toUpperCase();
  return pattern === pattern.toLowerCase() ? word.toLowerCase() : word;
}
