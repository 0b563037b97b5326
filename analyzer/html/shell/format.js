// Numbers as text. Each function gives null for a value that was not measured.

const numberFormats = [0, 1, 2, 3].map(digits => new Intl.NumberFormat('en-US',
  {minimumFractionDigits: digits, maximumFractionDigits: digits}));

const ifMeasured = show => (value, ...rest) => value == null ? null : show(value, ...rest);

const format = {
  fixed: ifMeasured((value, digits) => numberFormats[digits].format(value)),
  count: value => format.fixed(value, 0),
  // Three significant digits or so, with no unit.
  number: value => format.fixed(value, Math.abs(value) < 10 ? 2 : Math.abs(value) < 1000 ? 1 : 0),
  // Of milliseconds.
  duration: ifMeasured(ms => {
    if (Math.abs(ms) < 1000) return `${format.number(ms)} ms`;
    if (ms < 120e3) return `${format.number(ms / 1000)} s`;
    return ms < 7200e3 ? `${format.fixed(ms / 60e3, 1)} min` : `${format.fixed(ms / 3600e3, 1)} h`;
  }),
  // Of a share from 0 to 1.
  percent: ifMeasured(share => `${format.fixed(share * 100, 1)}%`),
  bytes: ifMeasured(bytes => {
    const power = Math.min(4, Math.floor(Math.log2(Math.max(1, Math.abs(bytes))) / 10));
    const unit = ['B', 'KiB', 'MiB', 'GiB', 'TiB'][power];
    return `${format.fixed(bytes / 1024 ** power, power ? 1 : 0)} ${unit}`;
  }),
  plural: (count, one, many = `${one}s`) => `${format.count(count)} ${count === 1 ? one : many}`,
};
