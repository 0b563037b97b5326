// Elements, sections, the theme and the page's data.
// Text reaches the page only as text nodes and attribute values, never as markup.

function fillElement(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (value == null || value === false) continue;
    if (name.startsWith('on')) node.addEventListener(name.slice(2), value);
    else if (name === 'style') for (const key in value) node.style.setProperty(key, value[key]);
    else node.setAttribute(name, value === true ? '' : value);
  }
  return setChildren(node, children);
}

// Children may be nodes, strings or arrays of them; null, undefined and false are skipped.
function setChildren(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter(child => child != null && child !== false));
  return node;
}

// el('p', {class: 'muted', style: {width: '5em'}, onclick}, 'text', otherNode)
function el(tag, attributes, ...children) {
  return fillElement(document.createElement(tag), attributes, children);
}

function svg(tag, attributes, ...children) {
  const node = document.createElementNS('http://www.w3.org/2000/svg', tag);
  return fillElement(node, attributes, children);
}

function button(label, onclick, attributes) {
  return el('button', {type: 'button', onclick, ...attributes}, label);
}

// A labelled drop-down. onchange gets the index of the choice.
function choice(label, names, onchange, id) {
  const select = el('select', {id, onchange: () => onchange(select.selectedIndex)},
    names.map(name => el('option', {}, name)));
  return el('label', {}, label, ' ', select);
}

// Headline figures from [label, value, unit] rows.
function tiles(rows) {
  return el('dl', {class: 'tiles'}, rows.map(([label, value, unit]) =>
    el('div', {}, el('dt', {}, label),
      el('dd', {}, value ?? notMeasured(), value != null && unit && el('small', {}, ' ', unit)))));
}

// A two-column list from [label, value] rows. Rows with no value are left out.
function facts(rows) {
  return el('dl', {class: 'facts'}, rows.filter(([, value]) => value != null && value !== '')
    .map(([label, value]) => [el('dt', {}, label), el('dd', {}, value)]));
}

function notMeasured() {
  return el('span', {class: 'unmeasured'}, 'not measured');
}

const main = document.querySelector('main');

// Adds a section to the page and to the navigation bar.
function section(id, title, ...children) {
  document.querySelector('nav').append(el('a', {href: `#${id}`}, title));
  return main.appendChild(el('section', {id}, el('h2', {}, title), children));
}

// The value of a CSS variable in the present theme, for drawing on a canvas.
function color(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
}

const themeListeners = [];

function setTheme(dark) {
  document.documentElement.dataset.theme = dark ? 'dark' : 'light';
  document.getElementById('theme').textContent = dark ? 'Light' : 'Dark';
  themeListeners.forEach(listener => listener());
}

function followTheme() {
  const system = matchMedia('(prefers-color-scheme: dark)');
  system.addEventListener('change', () => setTheme(system.matches));
  document.getElementById('theme').addEventListener('click',
    () => setTheme(document.documentElement.dataset.theme !== 'dark'));
  setTheme(system.matches);
}

function unpackData() {
  const text = atob(document.getElementById('data').textContent);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new Response(new Response(bytes).body.pipeThrough(new DecompressionStream('gzip'))).json();
}

// Calls draw(data), then sets <body data-ready> to the milliseconds since the page began to load.
async function whenLoaded(draw) {
  const status = document.getElementById('status');
  status.remove();
  followTheme();
  try {
    draw(await unpackData());
    document.getElementById(location.hash.slice(1))?.scrollIntoView();
  } catch (error) {
    main.prepend(setChildren(status, `This page could not be drawn in full: ${error}`));
    reportError(error);
  }
  requestAnimationFrame(() => setTimeout(() => {
    document.body.dataset.ready = Math.round(performance.now());
  }));
}
