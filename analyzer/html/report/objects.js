// Live GL objects: over time, by kind and by the place that made them.

function objectChart(container, {time_ms: times, live, bytes}) {
  const hint = tooltip(container.parentNode);
  chart(container, times.map((ms, i) => [ms, live[i], bytes[i]]), {
    labels: ['time', 'live', 'bytes'], palette: ['blue', 'orange'], stepPlot: true,
    series: {bytes: {axis: 'y2', strokePattern: [6, 3]}},
    axes: {
      x: {drawGrid: false, axisLabelWidth: 80, axisLabelFormatter: timeLabel},
      y: {axisLabelWidth: 58, axisLabelFormatter: count => Number.isInteger(count) ? format.count(count) : ''},
      y2: {axisLabelWidth: 72, axisLabelFormatter: format.bytes},
    },
    highlightCallback: (event, ms, [point], row) => hint.show(point.canvasx, el('b', {}, format.duration(ms)),
      facts([['Live', format.count(live[row])], ['Size', format.bytes(bytes[row])]])),
    unhighlightCallback: () => hint.hide(),
  });
}

function drawObjects(parent, {kinds, sites, series}) {
  const live = countColumn('Live', row => row.live);
  const size = {...numberColumn('Size', row => row.bytes, format.bytes), bar: true};
  const turnover = [countColumn('Created', row => row.created), countColumn('Deleted', row => row.deleted)];
  if (series.time_ms.length > 1) {
    const canvas = el('div', {class: 'chart short'});
    parent.append(
      el('div', {class: 'controls'}, swatch('var(--blue)', 'Live objects'),
        swatch('var(--orange)', 'Estimated size (dashed, right axis)')),
      el('div', {class: 'plot'}, canvas));
    objectChart(canvas, series);
  }
  parent.append(
    table({
      label: 'Objects by kind', rows: kinds,
      columns: [textColumn('Kind', row => row.kind), live, size, countColumn('Peak', row => row.peak),
        numberColumn('Peak size', row => row.peak_bytes, format.bytes), ...turnover],
    }),
    el('h3', {}, 'By call site'),
    table({
      label: 'Objects by call site', rows: sites,
      details: site => site.stack?.length ? stackList(site.stack) : 'No stack was recorded.',
      columns: [textColumn('Call site', site => site.call_site ?? 'unknown'), textColumn('Kind', site => site.kind),
        live, size, ...turnover],
    }));
}
