// The page of `gputrace compare`.

const TONES = {pass: 'good', inconclusive: 'warn', fail: 'bad'};
const MARKS = {pass: 'ok', inconclusive: 'unsure', fail: 'FAIL'};

// A dot for each run, with base above new, and a bar at the value that stands for each side.
function runDots(row) {
  const WIDTH = 200;
  const all = [...row.base_runs, ...row.new_runs].filter(value => value != null);
  const high = Math.max(...all);
  // The scale spans at least a fifth of the value, so that a tiny difference looks tiny.
  const low = Math.min(...all, high * 0.8);
  const x = value => high > low ? WIDTH * (value - low) / (high - low) : WIDTH;
  const side = (name, y) => svg('g', {class: name},
    svg('line', {x1: 0, x2: WIDTH, y1: y, y2: y}),
    svg('rect', {x: x(row[name]) - 1, y: y - 6, width: 2, height: 12}),
    row[`${name}_runs`].filter(value => value != null).map(value =>
      svg('circle', {cx: x(value), cy: y, r: 3},
        svg('title', {}, `${name}: ${formatIn[row.unit](value)}`))));
  const show = formatIn[row.unit];
  return svg('svg', {class: 'runs', width: WIDTH, height: 24, role: 'img',
    'aria-label': `runs from ${show(Math.min(...all))} to ${show(high)}`},
  side('base', 6), side('new', 18));
}

function metricTable(rows) {
  return table({
    label: 'Metrics',
    rows,
    columns: [
      textColumn('Scene', row => row.shown.scene),
      textColumn('Metric', row => row.shown.metric),
      numberColumn('Base', row => row.base, (_, row) => row.shown.base),
      numberColumn('New', row => row.new, (_, row) => row.shown.new),
      numberColumn('Change', row => row.change ?? Infinity, (_, row) => row.shown.change),
      numberColumn('Runs: base above new', row => row.p, (_, row) => runDots(row)),
      textColumn('Result', row => row.outcome, (outcome, row) =>
        el('span', {class: row.notable ? TONES[row.status] : 'muted'}, outcome)),
      textColumn('Culprit', row => row.culprit?.text ?? ''),
    ],
  });
}

function sideTable(comparison) {
  const FACTS = {path: 'Traces', runs: 'Runs', app: 'App', label: 'Label', build_id: 'Build ID',
    renderer: 'GPU', driver: 'Driver', resolution: 'Resolution', cpu: 'CPU'};
  return table({
    label: 'Sides',
    rows: Object.keys(FACTS).filter(key => comparison.base[key] ?? comparison.new[key]),
    columns: [
      textColumn('Fact', key => FACTS[key]),
      textColumn('Base', key => comparison.base[key] ?? ''),
      textColumn('New', key => comparison.new[key] ?? ''),
    ],
  });
}

whenLoaded(comparison => {
  const status = comparison.verdict === 'regression' ? 'fail' : comparison.verdict;
  main.append(el('h1', {class: TONES[status]}, comparison.summary),
    el('p', {class: 'muted'}, comparison.subjects.map(line => [line, el('br')])));
  const findings = [
    ...comparison.findings.map(({status, text}) => [MARKS[status], TONES[status], text]),
    ...warningRows(comparison.warnings),
  ];
  if (findings.length) section('findings', 'Findings', findingList(findings));
  const rank = row => ['fail', 'inconclusive', 'pass'].indexOf(row.status) * 2 + !row.notable;
  section('metrics', 'Metrics', metricTable([...comparison.rows].sort((a, b) => rank(a) - rank(b))));
  section('sides', 'Sides', sideTable(comparison), el('p', {class: 'muted'},
    comparison.interleaved ? 'The sides ran in turns.'
      : 'The sides did not run in turns, so changes in the machine\'s speed are allowed for.'));
});
