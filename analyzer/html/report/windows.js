// Frame-time statistics: a window's headline figures and histogram, and the window and scene tables.

function windowName({id, title}) {
  return title ? `${id}: ${title}` : String(id);
}

function headline(window) {
  return tiles([
    ['Average', format.fixed(window.fps?.avg, 1), 'FPS'],
    ['1% low', format.fixed(window.fps?.low_1, 1), 'FPS'],
    ['0.1% low', format.fixed(window.fps?.low_0_1, 1), 'FPS'],
    ['Median frame', format.number(window.frame_ms?.p50), 'ms'],
    ['99th percentile', format.number(window.frame_ms?.p99), 'ms'],
    ['Worst frame', format.number(window.frame_ms?.max), 'ms'],
    ['Median GPU', format.number(window.gpu_ms?.p50), 'ms'],
  ]);
}

// On a log scale, or the few slow frames that matter would not show beside the rest.
function histogram(bins) {
  if (!bins.length) return el('p', {class: 'muted'}, 'No frames after startup.');
  const most = Math.max(...bins.map(bin => bin.frames));
  const height = frames => frames && Math.log(2 * frames) / Math.log(2 * most);
  const tickEvery = Math.ceil(bins.length / 9);
  return barChart({
    label: 'Histogram of frame times', start: bins.findIndex(bin => bin.frames === most), edges: true,
    bars: bins.map((bin, i) => ({
      parts: [{height: height(bin.frames), fill: 'var(--blue)'}],
      tick: i % tickEvery === 0 ? String(bin.from_ms) : null,
    })),
    levels: (most < 10 ? [1, most] : Array.from(String(most), (_, power) => 10 ** power))
      .map(frames => ({height: height(frames), label: format.count(frames)})),
    read: i => [
      el('b', {}, format.plural(bins[i].frames, 'frame')),
      bins[i].to_ms == null ? `over ${bins[i].from_ms} ms` : `from ${bins[i].from_ms} to ${bins[i].to_ms} ms`,
    ],
  });
}

function percentileTable(window) {
  const figures = {Mean: 'mean', Median: 'p50', p95: 'p95', p99: 'p99', Worst: 'max'};
  return table({
    label: 'Percentiles', rows: [['Frame', window.frame_ms], ['CPU', window.cpu_ms], ['GPU', window.gpu_ms]],
    columns: [
      textColumn('Time, ms', ([name]) => name),
      ...Object.entries(figures).map(([title, key]) => numberColumn(title, ([, times]) => times?.[key])),
    ],
  });
}

function frameTimes(window) {
  return el('div', {class: 'pair'},
    el('div', {}, histogram(window.histogram),
      el('p', {class: 'hint'}, 'Frames by their time in ms, without startup. Both scales are logarithmic.')),
    el('div', {}, percentileTable(window), facts([
      ['Frames', `${format.count(window.frames)}, of which ${format.count(window.startup_frames)} in startup`],
      ['Lone slow frames', format.count(window.lone_slow_frames)],
      ['Held by', window.pacing &&
        `${window.pacing === 'cap' ? 'a frame cap' : 'vsync'} at ${format.fixed(window.pacing_fps, 1)} FPS`],
      ['Idle or paused', window.excused_ms > 0 ?
        `${format.duration(window.excused_ms)}, counted here and left out of the timeline` : null],
      ['Presented', window.presented < window.frames ?
        `${format.count(window.presented)}; the governor skipped the rest` : null],
      ['Swap to GPU done', window.latency_ms &&
        `median ${format.duration(window.latency_ms.p50)}, worst ${format.duration(window.latency_ms.max)}`],
      ['Frames in flight', window.in_flight &&
        `mean ${format.number(window.in_flight.mean)}, most ${format.count(window.in_flight.max)}`],
      ...window.gpu_missing.map(({frames, reason}) =>
        ['No GPU time', `${format.plural(frames, 'frame')}: ${reason}`]),
    ])));
}

const TIMING_COLUMNS = [
  countColumn('Frames', row => row.frames),
  numberColumn('Average FPS', row => row.fps?.avg),
  numberColumn('1% low', row => row.fps?.low_1),
  numberColumn('Median, ms', row => row.frame_ms?.p50),
  numberColumn('p99, ms', row => row.frame_ms?.p99),
  numberColumn('Worst, ms', row => row.frame_ms?.max),
  numberColumn('Median GPU, ms', row => row.gpu_ms?.p50),
];

function sceneTable(scenes, manyWindows) {
  return table({
    label: 'Scenes', rows: scenes,
    columns: [
      textColumn('Scene', scene => scene.name),
      manyWindows && countColumn('Window', scene => scene.window),
      ...TIMING_COLUMNS,
      countColumn('Hitches', scene => scene.hitches),
    ],
  });
}

function windowTable(windows, onSelect) {
  return table({
    label: 'Windows', rows: windows, onSelect,
    columns: [
      textColumn('Window', windowName),
      sizeColumn(),
      ...TIMING_COLUMNS,
      countColumn('Draws', window => window.draws),
      shareColumn('Share of CPU', window => window.cpu_share),
      shareColumn('Share of GPU', window => window.gpu_share),
    ],
  });
}

function contextTable(contexts) {
  return table({
    label: 'Contexts', rows: contexts,
    columns: [
      countColumn('Context', context => context.id),
      countColumn('Share group', context => context.share_group),
      countColumn('Frames', context => context.frames),
      textColumn('API', context => commaList(context.api, context.window_system)),
      textColumn('Windows', context => context.windows.join(', ')),
      textColumn('Released', context => context.released ? 'yes' : 'no'),
    ],
  });
}

function sizeColumn() {
  return numberColumn('Size', row => row.width * row.height, (_, row) => sizeText(row));
}

function commaList(...parts) {
  return parts.filter(Boolean).join(', ');
}

function sizeText({width, height}) {
  return width > 0 && height > 0 ? `${width}\u00d7${height}` : null;
}
