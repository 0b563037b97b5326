// Overdraw: a sampled frame's heatmap against its screenshot, and what drew the most.

const LAYERS = {scene: 'Scene (opaque and transparent)', opaque: 'Opaque', transparent: 'Transparent', ui: 'UI'};

function regionBox(region, {width, height}) {
  const percent = (part, whole) => `${100 * part / whole}%`;
  return el('div', {class: 'region', style: {
    left: percent(region.x, width), top: percent(region.y, height),
    width: percent(region.width, width), height: percent(region.height, height),
  }});
}

// The heatmap covers the screenshot to the right of the slider.
function heatmap(sample, bands) {
  const {pictures} = sample;
  const layers = Object.keys(LAYERS).filter(layer => pictures[layer]);
  const heat = el('img', {class: 'over', src: pictures.scene, alt: 'Layers drawn on each pixel'});
  const regions = el('div', {}, sample.regions.map(region => regionBox(region, sample)));
  const slider = el('input', {
    type: 'range', value: 35, 'aria-label': 'Share of the picture that shows the screenshot',
    oninput: () => frame.style.setProperty('--split', `${slider.value}%`),
  });
  const frame = el('div', {class: 'heatmap', style: {'--split': pictures.screenshot ? `${slider.value}%` : '0%'}},
    el('img', {src: pictures.screenshot ?? pictures.scene, alt: `Frame ${sample.frame}`}),
    heat, regions, pictures.screenshot && slider);
  const showLayer = index => {
    heat.src = pictures[layers[index]];
    regions.hidden = layers[index] !== 'scene';
  };
  return [
    el('div', {class: 'controls'}, choice('Show', layers.map(layer => LAYERS[layer]), showLayer, 'layer')),
    frame,
    el('div', {class: 'controls'}, 'Layers', bands.map(band => swatch(band.color, band.label))),
    el('p', {class: 'hint'}, pictures.screenshot && 'Drag across the picture to compare it with the screenshot. ',
      sample.regions.length > 0 && 'The boxes are the hottest regions.'),
  ];
}

function layerColumns(figuresOf) {
  return [
    numberColumn('Mean', row => figuresOf(row).mean),
    countColumn('Most', row => figuresOf(row).max),
    numberColumn('Over 3', row => figuresOf(row).over_3, format.percent),
    numberColumn('Over 5', row => figuresOf(row).over_5, format.percent),
  ];
}

function rankings(sample) {
  const ranking = (label, rows, ...columns) =>
    rows.length > 0 && el('div', {}, el('h3', {}, label), table({label, rows, columns}));
  const program = textColumn('Program', row => row.name);
  const layer = textColumn('Layer', row => row.layer);
  const share = shareColumn('Fragments', row => row.share);
  return {
    programs: ranking('Programs by fragments', sample.top_programs, program, layer, share),
    work: ranking('Programs by fragments times estimated cost', sample.costliest_programs,
      program, layer, shareColumn('Work', row => row.work_share)),
    draws: ranking('Draws by fragments', sample.top_draws,
      textColumn('Draw', draw => commaList(draw.call_site ?? draw.call, draw.group)), layer, share),
  };
}

function layerFigures(sample) {
  const leftOut = Object.entries(sample.left_out).filter(([reason, draws]) => reason !== 'draws' && draws > 0);
  return [
    leftOut.length > 0 && el('p', {class: 'notice'}, `${format.plural(sample.left_out.draws, 'draw')} left out: `,
      leftOut.map(([reason, draws]) => `${format.count(draws)} ${reason.replace('_', ' ')}`).join(', '), '.'),
    table({
      label: 'Layers', rows: Object.entries({scene: sample, ...sample.layers}),
      columns: [textColumn('Layer', ([name]) => name), ...layerColumns(([, figures]) => figures)],
    }),
  ];
}

function sampleView(sample, bands, manyWindows) {
  const {programs, work, draws} = rankings(sample);
  return [
    el('p', {}, el('b', {}, `Frame ${format.count(sample.frame)}`), ' ', el('span', {class: 'muted'},
      commaList(manyWindows && `window ${sample.window}`, sample.scene && `scene ${sample.scene}`,
        sample.target && `target ${sample.target}`, sizeText(sample)))),
    el('div', {class: 'pair'},
      el('div', {}, sample.pictures ? heatmap(sample, bands) : el('p', {class: 'notice'},
        'This page has no picture of this frame. ', el('code', {}, 'gputrace overdraw'), ' draws them all.')),
      el('div', {}, layerFigures(sample), draws), programs, work),
  ];
}

function overdrawSection(samples, bands, manyWindows) {
  const view = el('div', {tabindex: -1});
  const show = sample => setChildren(view, sampleView(sample, bands, manyWindows));
  const rows = [...samples].sort((a, b) => !a.pictures - !b.pictures || b.mean - a.mean);
  show(rows[0]);
  return [view, el('h3', {}, 'Sampled frames'), table({
    label: 'Sampled frames', rows,
    onSelect: sample => {
      show(sample).focus({preventScroll: true});
      view.scrollIntoView();
    },
    columns: [
      countColumn('Frame', sample => sample.frame),
      manyWindows && countColumn('Window', sample => sample.window),
      textColumn('Scene', sample => sample.scene),
      textColumn('Picture', sample => sample.pictures ? 'yes' : ''),
      ...layerColumns(sample => sample),
      countColumn('Fragments', sample => sample.fragments),
    ],
  })];
}
