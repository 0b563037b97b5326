// A dygraph that follows the theme and its container's size.
//
//   chart(container, rows, options)
//   container  an element of class "chart" that is already in the page
//   options    those of dygraphs, and `palette`: a CSS colour variable for each series
//
// dygraphs treats labels, titles and axis text as markup: pass text from a trace through
// escapeMarkup. Its legend is off; use highlightCallback and tooltip().

// The legend sets inline styles, which the page's policy forbids.
Dygraph.PLUGINS = Dygraph.PLUGINS.filter(plugin => plugin !== Dygraph.Plugins.Legend);

function escapeMarkup(text) {
  return el('span', {}, text).innerHTML;
}

function chart(container, rows, {palette = ['accent'], ...options}) {
  const themed = () => ({
    colors: palette.map(color), axisLineColor: color('line'), gridLineColor: color('line'),
  });
  const graph = new Dygraph(container, rows, {
    strokeWidth: 1.5, gridLineWidth: 0.5, axisLabelFontSize: 12, includeZero: true,
    ...options, ...themed(),
  });
  themeListeners.push(() => graph.updateOptions(themed()));
  new ResizeObserver(() => container.clientWidth && graph.resize()).observe(container);
  return graph;
}

// A box that follows the pointer over a positioned parent: show(x, ...children) and hide().
function tooltip(parent) {
  const box = parent.appendChild(el('div', {class: 'tooltip', hidden: true}));
  const GAP = 14;
  return {
    show(x, ...children) {
      setChildren(box, children).hidden = false;
      const fitsRight = x + GAP + box.offsetWidth < parent.clientWidth;
      box.style.left = `${Math.max(0, fitsRight ? x + GAP : x - GAP - box.offsetWidth)}px`;
    },
    hide() {
      box.hidden = true;
    },
  };
}
