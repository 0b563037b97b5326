// A row of stacked bars that the pointer or the arrow keys read one at a time.
//
//   bars    {parts: [{height, fill}], tick: text under it, marked}; heights run from 0 to 1
//   levels  the y axis, as {height, label}
//   read    index => what to show for that bar
//   start   the bar that is read at first
//   edges   true if a tick names its bar's left edge

function barChart({label, bars, levels, read, start, edges}) {
  const percent = share => `${(100 * share).toFixed(3)}%`;
  const readout = el('div', {class: 'controls readout', role: 'status'});
  let current = start;
  const pick = index => {
    columns[current].classList.remove('current');
    current = Math.min(Math.max(index, 0), bars.length - 1);
    columns[current].classList.add('current');
    setChildren(readout, read(current));
  };
  const columns = bars.map(({parts, tick, marked}, index) =>
    el('div', {class: marked ? 'column marked' : 'column', onmousemove: () => pick(index)},
      parts.filter(part => part.height > 0)
        .map(({height, fill}) => el('i', {style: {height: percent(height), background: fill}})),
      tick != null && el('span', {class: 'tick'}, tick)));
  const onkeydown = event => {
    const to = {ArrowLeft: current - 1, ArrowRight: current + 1, Home: 0, End: Infinity}[event.key];
    if (to === undefined || event.altKey) return;
    event.preventDefault();
    pick(to);
  };
  pick(start);
  return el('div', {},
    el('div', {class: edges ? 'bars edges' : 'bars', tabindex: 0, role: 'application', 'aria-label': label, onkeydown},
      levels.map(level => el('div', {class: 'level', style: {bottom: percent(level.height)}},
        el('span', {}, level.label))),
      columns),
    readout);
}

// For an axis, whose values are round.
function timeLabel(ms) {
  return ms < 1000 ? `${Number(ms.toPrecision(4))} ms` : `${Number((ms / 1000).toPrecision(6))} s`;
}

// Round values from 0 up to `top`, four or so.
function roundLevels(top) {
  const power = 10 ** Math.floor(Math.log10(top / 2));
  const step = [1, 2, 5].map(factor => factor * power).find(size => top / size <= 5);
  return Array.from({length: Math.floor(top / step) + 1}, (_, i) => Number((i * step).toPrecision(3)));
}
