// The list of hitches, and the close-up of one: its frames by cause, and its evidence.

const LEAST_SHOWN_US = 5; // less would read as 0.00 ms

function frameSpan({frame, frames}) {
  return frames > 1 ? `Frames ${format.count(frame)} to ${format.count(frame + frames - 1)}` :
    `Frame ${format.count(frame)}`;
}

function contextChart(hitch) {
  const {us, gpu_us, causes} = hitch.context;
  const frames = runningSum(hitch.context.frame);
  const top = Math.max(1, ...us);
  const present = Object.keys(CAUSES).filter(cause => causes[cause].some(part => part > 0));
  // The hitch's own cause goes on top, so that the rest line up with the usual frames.
  present.sort((a, b) => (a === hitch.cause) - (b === hitch.cause));
  const start = frames.indexOf(hitch.frame);
  const tickEvery = frames.length > 70 ? 30 : 15;
  const time = value => value < 0 ? notMeasured() : format.duration(value / 1000);
  return barChart({
    label: 'Frames around the hitch, by cause', start,
    bars: frames.map((frame, i) => ({
      parts: present.map(cause => ({height: causes[cause][i] / top, fill: causeFill(cause)})),
      tick: (i - start) % tickEvery === 0 ? format.count(frame) : null,
      marked: i >= start && i < start + hitch.frames,
    })),
    levels: roundLevels(top / 1000).map(ms => ({height: ms * 1000 / top, label: timeLabel(ms)})),
    read: i => [
      el('b', {}, `Frame ${format.count(frames[i])}: `, time(us[i])),
      el('span', {}, 'GPU ', time(gpu_us[i])),
      present.filter(cause => causes[cause][i] >= LEAST_SHOWN_US).sort((a, b) => causes[b][i] - causes[a][i])
        .map(cause => swatch(causeFill(cause), `${CAUSES[cause].label} ${time(causes[cause][i])}`)),
    ],
  });
}

function stackList(stack) {
  return el('ol', {class: 'stack'}, stack.map(({function: name, file, line, module, offset}) =>
    el('li', {}, name && `${name} `, el('span', {class: name && 'muted'},
      file ? [file, line > 0 && `:${line}`] : [module ?? '?', offset != null && `+${offset}`]))));
}

function evidenceList(evidence) {
  if (!evidence.length) return el('p', {class: 'muted'}, 'No single slow call or wait was seen.');
  const first = evidence.find(item => item.stack?.length);
  return evidence.map(item => {
    const line = [item.ms != null && el('b', {}, `${format.duration(item.ms)} `), item.text];
    return !item.stack?.length ? el('div', {class: 'evidence'}, line) :
      el('details', {class: 'evidence', open: item === first}, el('summary', {}, line), stackList(item.stack));
  });
}

function breakdownTable(breakdown) {
  return table({
    label: 'Time by cause', sort: 'Beyond usual, ms',
    rows: Object.entries(breakdown).filter(([, part]) => part.ms > 0),
    columns: [
      textColumn('Cause', ([cause]) => cause, causeLabel),
      numberColumn('Time, ms', ([, part]) => part.ms),
      {...numberColumn('Beyond usual, ms', ([, part]) => part.grew_ms), bar: true},
    ],
  });
}

function hitchCloseUp(hitch, manyWindows) {
  return [
    el('h3', {}, `${frameSpan(hitch)}${manyWindows ? ` of window ${hitch.window}` : ''}: `,
      `${format.duration(hitch.ms)} `, causeLabel(hitch.cause)),
    facts([
      ['Culprit', [hitch.culprit, hitch.call_site && [', from ', el('code', {}, hitch.call_site)]]],
      ['When', `${format.duration(hitch.time_ms)} into the run, in scene ${hitch.scene}`],
      ['Shared', hitch.echo && 'the same stall also held up another window of this thread'],
    ]),
    hitch.context ? contextChart(hitch) : el('p', {class: 'notice'},
      'To stay small, this page has the frames of the worst hitches only. ',
      el('code', {}, 'gputrace export --format csv'), ' has every frame by cause.'),
    hitch.breakdown && el('div', {class: 'pair'},
      el('div', {}, el('h3', {}, 'Slow calls and waits'), evidenceList(hitch.evidence ?? [])),
      el('div', {}, el('h3', {}, 'Where the time went'), breakdownTable(hitch.breakdown))),
  ];
}

function hitchTable(label, hitches, manyWindows, onSelect) {
  return table({
    label, rows: hitches, sort: 'Time, ms', onSelect,
    columns: [
      countColumn('Frame', hitch => hitch.frame),
      manyWindows && countColumn('Window', hitch => hitch.window),
      {...numberColumn('Time, ms', hitch => hitch.ms), bar: true},
      numberColumn('GPU, ms', hitch => hitch.gpu_ms),
      countColumn('Frames', hitch => hitch.frames),
      textColumn('Cause', hitch => CAUSES[hitch.cause].label, (_, hitch) => causeLabel(hitch.cause)),
      textColumn('Culprit', hitch => commaList(hitch.culprit, hitch.call_site)),
      textColumn('Scene', hitch => hitch.scene),
    ],
  });
}
