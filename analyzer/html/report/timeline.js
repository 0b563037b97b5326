// The zoomable chart of a window's frame, CPU and GPU time, with its scenes and hitches.

const LINES = [
  {label: 'Frame', hue: 'text'},
  {label: 'CPU', hue: 'sky'},
  {label: 'GPU', hue: 'green'},
];
const FEWEST_FRAMES_IN_VIEW = 10;
const MARK_SPACING = 14;
const MARK_Y = 12;

class Timeline {
  // `onHitch` gets the hitch that the user picked.
  constructor(parent, {targetMs, onHitch}) {
    Object.assign(this, {targetMs, onHitch, visible: LINES.map(() => true), logarithmic: false});
    this.scenes = el('div', {class: 'scenes'});
    this.marks = svg('svg', {class: 'marks', 'aria-hidden': 'true'});
    this.canvas = el('div', {class: 'chart'});
    this.range = el('span', {id: 'range', class: 'muted', role: 'status'});
    this.causes = el('div', {class: 'controls'});
    this.plot = el('div', {
      id: 'plot', tabindex: 0, role: 'application', 'aria-label': 'Timeline', 'aria-describedby': 'keys',
      onkeydown: event => this.onKey(event),
      onpointerdown: () => this.plot.focus({preventScroll: true, focusVisible: false}),
      onmousemove: event => this.onHover(event),
      onmouseleave: () => this.tooltip.hide(),
    }, this.scenes, this.marks, this.canvas);
    this.tooltip = tooltip(this.plot);
    parent.append(this.controls(), this.plot, this.causes, el('p', {id: 'keys', class: 'hint'},
      'Click a mark for its hitch. Drag to zoom, Shift-drag to pan, double-click to reset. ',
      'Keys: + and \u2212 zoom, \u2190 and \u2192 pan, 0 resets, n and p step through hitches.'));
  }

  controls() {
    const toggle = (label, checked, set) => el('label', {}, el('input', {
      type: 'checkbox', checked, onchange: event => {
        set(event.target.checked);
        this.setView(...this.view);
      },
    }), ' ', label);
    this.absent = LINES.map(notMeasured);
    return el('div', {class: 'controls'},
      LINES.map(({label, hue}, i) =>
        toggle([swatch(`var(--${hue})`, label), ' ', this.absent[i]], true, on => this.visible[i] = on)),
      el('span', {class: 'cause muted'}, el('i', {class: 'dashes'}), `Target ${format.duration(this.targetMs)}`),
      toggle('Log scale', false, on => this.logarithmic = on),
      el('span', {class: 'spacer'}), this.range,
      button('\u2212', () => this.zoom(2), {'aria-label': 'Zoom out'}),
      button('+', () => this.zoom(0.5), {'aria-label': 'Zoom in'}),
      button('All', () => this.zoom(Infinity), {'aria-label': 'Show the whole run'}));
  }

  // `hitches` are the window's, by frame.
  show(series, hitches) {
    Object.assign(this, {series, hitches, selected: null});
    this.whole = [series.first_frame - 0.5, series.last_frame + 0.5];
    series.lines.forEach((line, i) => this.absent[i].hidden = line.high.some(us => us >= 0));
    setChildren(this.causes, Object.keys(CAUSES)
      .filter(cause => hitches.some(hitch => hitch.cause === cause)).map(causeLabel));
    this.setView(...this.whole);
  }

  select(hitch) {
    this.selected = hitch;
    const [first, last] = this.view;
    if (hitch.frame >= first && hitch.frame <= last) this.drawMarks(this.graph);
    else this.setView(hitch.frame - (last - first) / 2, hitch.frame + (last - first) / 2);
  }

  // Zooms about the selected hitch while it is in view.
  zoom(factor) {
    const [first, last] = this.view;
    const frame = this.selected?.frame;
    const middle = frame >= first && frame <= last ? frame : (first + last) / 2;
    const half = Math.min((last - first) * factor, this.whole[1] - this.whole[0]) / 2;
    this.setView(middle - half, middle + half);
  }

  pan(share) {
    const distance = (this.view[1] - this.view[0]) * share;
    this.setView(this.view[0] + distance, this.view[1] + distance);
  }

  step(direction) {
    const from = this.hitches.indexOf(this.selected);
    const next = this.hitches[from < 0 ? 0 : from + direction];
    if (next) this.onHitch(next);
  }

  setView(from, to) {
    const [start, end] = this.whole;
    const width = Math.min(Math.max(to - from, FEWEST_FRAMES_IN_VIEW), end - start);
    const first = Math.max(start, Math.min(from, end - width));
    this.view = [first, first + width];
    this.points = this.series.thin(...this.view, Math.max(200, this.canvas.clientWidth));
    const grouped = this.points[0].frames > 1 ? `, ${format.count(this.points[0].frames)} to a point` : '';
    this.range.textContent = `Frames ${format.count(Math.abs(Math.ceil(first)))} to ` +
      `${format.count(Math.floor(first + width))}${grouped}`;
    const options = {
      dateWindow: [...this.view], valueRange: this.valueRange(), logscale: this.logarithmic,
      visibility: [...this.visible].reverse(),
    };
    if (this.graph) this.graph.updateOptions({file: this.rows(), ...options});
    else this.graph = chart(this.canvas, this.rows(), {...this.fixedOptions(), ...options});
  }

  // The frame line comes last, to be drawn on top. Empty rows at the ends mark the whole run.
  rows() {
    const bar = range => range && [range[0], range[1], range[1]];
    const edge = frame => [frame, ...LINES.map(() => null)];
    const rows = this.points.map(point => [point.frame, ...point.ranges.map(bar).reverse()]);
    return [edge(this.whole[0]), ...rows, edge(this.whole[1])];
  }

  // A long first frame would flatten the rest, so on a linear scale startup may run off the top.
  valueRange() {
    const inView = this.points.filter(({frame}) => frame >= this.view[0] && frame <= this.view[1]);
    const settled = inView.filter(({frame}) => frame >= this.series.settled_frame);
    const points = !this.logarithmic && settled.length * 2 > inView.length ? settled : inView;
    const values = points.flatMap(point => point.ranges.filter((range, i) => range && this.visible[i]).flat());
    const high = Math.max(0.01, ...values);
    if (!this.logarithmic) return [0, high * 1.1];
    return [Math.min(high / 10, ...values.filter(ms => ms > 0)) * 0.8, high * 1.5];
  }

  fixedOptions() {
    return {
      labels: ['frame', ...LINES.map(line => line.label).reverse()],
      palette: LINES.map(line => line.hue).reverse(),
      customBars: true, plotter: plotRanges, highlightCircleSize: 2.5, rightGap: 8,
      axes: {
        x: {drawGrid: false, pixelsPerLabel: 70, axisLabelWidth: 80,
          axisLabelFormatter: frame => Number.isInteger(frame) ? format.count(frame) : ''},
        y: {axisLabelWidth: 58, axisLabelFormatter: timeLabel},
      },
      underlayCallback: (context, area, graph) => this.drawTarget(context, area, graph),
      drawCallback: graph => this.onDrawn(graph),
      clickCallback: event => {
        const hitch = this.markNear(event);
        if (hitch) this.onHitch(hitch);
      },
    };
  }

  // dygraphs moves the view itself on a drag; the points then have to follow.
  onDrawn(graph) {
    const moved = graph.xAxisRange().some((edge, i) => edge !== this.view[i]);
    if (moved) queueMicrotask(() => this.setView(...graph.xAxisRange()));
    this.drawScenes(graph);
    this.drawMarks(graph);
  }

  drawTarget(context, area, graph) {
    const y = graph.toDomYCoord(this.targetMs);
    if (!(y > area.y && y < area.y + area.h)) return;
    context.fillStyle = color('muted');
    for (let x = area.x; x < area.x + area.w - 4; x += 8) context.fillRect(x, Math.round(y), 4, 1);
  }

  drawScenes(graph) {
    const starts = this.points.filter((point, i) => i === 0 || point.scene !== this.points[i - 1].scene);
    const edges = [this.view[0], ...starts.slice(1).map(point => point.frame - 0.5), this.view[1]];
    const x = frame => graph.toDomXCoord(Math.min(Math.max(frame, this.view[0]), this.view[1]));
    setChildren(this.scenes, starts.map(({scene}, i) => {
      const name = this.series.scenes[scene];
      const [left, width] = [x(edges[i]), x(edges[i + 1]) - x(edges[i])];
      return name != null && width >= 1 && el('div', {
        style: {left: `${left}px`, width: `${width}px`}, title: name,
        onclick: () => this.setView(edges[i], edges[i + 1]),
      }, name);
    }));
  }

  // Where marks would overlap, the selected hitch wins, and then the longest.
  drawMarks(graph) {
    const inView = this.hitches.filter(({frame}) => frame >= this.view[0] && frame <= this.view[1]);
    inView.sort((a, b) => (b === this.selected) - (a === this.selected) || b.ms - a.ms);
    const taken = new Uint8Array(this.canvas.clientWidth + 1);
    this.placed = [];
    for (const hitch of inView) {
      const x = Math.round(graph.toDomXCoord(hitch.frame));
      if (taken[x]) continue;
      taken.fill(1, Math.max(0, x - MARK_SPACING + 1), x + MARK_SPACING);
      const last = Math.min(hitch.frame + hitch.frames - 1, this.view[1]);
      this.placed.push({hitch, x, width: Math.max(0, graph.toDomXCoord(last) - x)});
    }
    setChildren(this.marks, this.placed.map(({hitch, x, width}) => svg('g', {
      transform: `translate(${x} ${MARK_Y})`, 'data-frame': hitch.frame,
      onclick: () => this.onHitch(hitch),
    },
    svg('rect', {y: -1.5, width, height: 3, style: {fill: `var(--${CAUSES[hitch.cause].hue})`}}),
    svg('circle', {r: 10, class: hitch === this.selected ? 'selected' : null}),
    causeMark(hitch.cause))));
  }

  pointerX(event) {
    return event.clientX - this.canvas.getBoundingClientRect().left;
  }

  markNear(event) {
    const pointer = this.pointerX(event);
    const distance = ({x, width}) => Math.max(x - pointer, pointer - x - width, 0);
    return smallestBy(this.placed.filter(mark => distance(mark) <= MARK_SPACING / 2), distance)?.hitch;
  }

  onHover(event) {
    const hitch = this.markNear(event);
    const frame = hitch?.frames === 1 ? hitch.frame : this.graph.toDataXCoord(this.pointerX(event));
    const point = smallestBy(this.points, point => Math.abs(point.frame - frame));
    const time = range => range == null ? notMeasured() :
      [point.frames > 1 && `${format.duration(range[0])} to `, format.duration(range[1])];
    this.plot.classList.toggle('clickable-mark', Boolean(hitch));
    this.tooltip.show(this.pointerX(event),
      el('b', {}, point.frames > 1 ? `${format.count(point.frames)} frames near ` : 'Frame ',
        format.count(point.frame)), ` at ${format.duration(point.endMs)}`,
      facts([
        ...LINES.map(({label}, i) => [label, time(point.ranges[i])]),
        ['Scene', this.series.scenes[point.scene]],
        ['Hitch', hitch && causeLabel(hitch.cause)],
      ]));
  }

  onKey(event) {
    const action = {
      '+': () => this.zoom(0.5), '=': () => this.zoom(0.5), '-': () => this.zoom(2),
      '0': () => this.zoom(Infinity), 'n': () => this.step(1), 'p': () => this.step(-1),
      'ArrowLeft': () => this.pan(-0.25), 'ArrowRight': () => this.pan(0.25),
    }[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  }
}

// Each point's range as a pale column, under a line through the maxima. It draws piece by piece,
// because one long zigzag path takes a browser without a GPU most of a second.
function plotRanges({points, color, drawingContext: context, plotArea: area}) {
  Object.assign(context, {fillStyle: color, strokeStyle: color, lineWidth: 1.2, lineCap: 'round'});
  const isDrawn = point => Number.isFinite(point?.canvasy);
  points.forEach((point, i) => {
    if (!isDrawn(point)) return;
    const [before, after] = [points[i - 1], points[i + 1]].map(other => isDrawn(other) ? other : point);
    const [left, right] = [before, after].map(other => Math.round((other.canvasx + point.canvasx) / 2));
    const bottom = area.y + area.h * Math.max(point.y_top, point.y_bottom);
    context.globalAlpha = 0.2;
    context.fillRect(left, point.canvasy, right - left, bottom - point.canvasy);
    context.globalAlpha = 1;
    context.beginPath();
    context.moveTo(before.canvasx - 0.01, before.canvasy);
    context.lineTo(point.canvasx, point.canvasy);
    context.stroke();
  });
}

function smallestBy(items, measure) {
  return items.reduce((best, item) => measure(item) < measure(best) ? item : best, items[0]);
}
