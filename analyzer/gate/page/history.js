// The page of `gputrace history`.

// Draws a line at each of a series' steps.
function stepMarker(series) {
  return (canvas, area, graph) => {
    canvas.save();
    canvas.lineWidth = 2;
    for (const step of series.steps) {
      const x = graph.toDomXCoord(step.night);
      canvas.strokeStyle = color(step.machine ? 'grey' : step.after > step.before ? 'red' : 'green');
      canvas.setLineDash(step.confirmed ? [] : [4, 4]);
      canvas.beginPath();
      canvas.moveTo(x, area.y);
      canvas.lineTo(x, area.y + area.h);
      canvas.stroke();
    }
    canvas.restore();
  };
}

function nightTicks(nights) {
  const LABEL_PIXELS = 130;
  // Names such as 2024-03-05T021700Z show their date, or their time if all have one date.
  const oneDate = nights.every(night => night.name.slice(0, 11) === nights[0].name.slice(0, 11));
  const shorten = name => oneDate && name.length > 11 ? name.slice(11, 21) : name.slice(0, 10);
  return (from, to, pixels) => {
    const stride = Math.max(1, Math.ceil((to - from) / (pixels / LABEL_PIXELS)));
    return nights.map((night, v) => ({v, label: escapeMarkup(shorten(night.name))}))
      .filter(({v}) => v % stride === 0 && v >= from && v <= to);
  };
}

function plot(parent, series, nights) {
  const show = formatIn[series.unit];
  const area = el('div', {class: 'chart', role: 'img', 'aria-label': `${series.title} by night`});
  const tip = tooltip(parent.appendChild(el('div', {}, el('h3', {}, series.title), area)));
  chart(area, series.values.map((value, night) => [night, value]), {
    labels: ['night', 'value'], drawPoints: true, pointSize: nights.length > 60 ? 1 : 2.5,
    connectSeparatedPoints: true, xRangePad: 12, underlayCallback: stepMarker(series),
    axes: {
      x: {ticker: nightTicks(nights), axisLabelWidth: 90},
      y: {axisLabelFormatter: value => value ? show(value) : '', axisLabelWidth: 66},
    },
    highlightCallback: (event, index, [point]) => {
      const night = nights[index];
      tip.show(point.canvasx, el('b', {}, night.name), facts([
        [series.title, show(series.values[index])], ['Label', night.label], ['Runs', night.runs]]));
    },
    unhighlightCallback: tip.hide,
  });
}

function trends(history) {
  const scenes = [...new Set(history.series.map(series => series.scene_title))];
  const plots = el('div', {class: 'plots'});
  const draw = index => {
    setChildren(plots);
    history.series.filter(series => series.scene_title === scenes[index] && series.values.some(Boolean))
      .sort((a, b) => b.notable - a.notable || (b.unit === 'ms') - (a.unit === 'ms'))
      .forEach(series => plot(plots, series, history.nights));
  };
  const picker = choice('Scene', scenes, draw, 'scene');
  section('trends', 'Trends', el('div', {class: 'controls'}, picker, el('span', {class: 'muted'},
    'A line marks a change: orange is worse, green better, grey the machine\'s. Drag to zoom.')), plots);
  const first = history.series.find(series => series.scene_title === history.changes[0]?.scenes[0] && series.scene !== 'startup') ??
    history.series.find(series => series.metric === 'frame_ms');
  draw(picker.lastChild.selectedIndex = Math.max(0, scenes.indexOf(first?.scene_title)));
}

whenLoaded(history => {
  main.append(el('h1', {}, history.summary));
  const tone = change => change.after > change.before ? 'bad' : 'good';
  if (history.changes.length) {
    section('changes', 'Changes', table({
      label: 'Changes',
      rows: history.changes,
      columns: [
        textColumn('Night', change => change.night, (name, change) => el('b', {class: `night ${tone(change)}`}, name)),
        textColumn('Label', change => change.label ?? ''),
        textColumn('What changed', change => change.text),
      ],
    }));
  }
  if (history.warnings.length) section('warnings', 'Warnings', findingList(warningRows(history.warnings)));
  trends(history);
  section('nights', 'Nights', table({
    label: 'Nights',
    rows: [...history.nights].reverse(),
    columns: [
      textColumn('Night', night => night.name),
      countColumn('Runs', night => night.runs),
      textColumn('Label', night => night.label ?? ''),
      textColumn('Build ID', night => night.build_id?.slice(0, 8) ?? ''),
      textColumn('GPU', night => night.renderer),
      textColumn('Driver', night => night.driver),
    ],
  }));
});
