// How each cause looks. Related causes share a hue and a shape, and the second of a pair is
// hollow or striped, so colour never has to tell two causes apart alone.

const SHAPES = {
  circle: 'M-5.5 0a5.5 5.5 0 1 0 11 0a5.5 5.5 0 1 0-11 0z',
  up: 'M0-6L6 5H-6z',
  down: 'M0 6L6-5H-6z',
  square: 'M-5-5H5V5H-5z',
  diamond: 'M0-6.5L6.5 0L0 6.5L-6.5 0z',
  plus: 'M-2-6H2V-2H6V2H2V6H-2V2H-6V-2H-2z',
  hourglass: 'M-5-6H5L1.5 0L5 6H-5L-1.5 0z',
  dash: 'M-6-2.5H6V2.5H-6z',
};

const CAUSES = {
  shader_compile: {label: 'Shader compile', hue: 'red', shape: 'diamond', second: true},
  shader_first_use: {label: 'Shader first use', hue: 'red', shape: 'diamond'},
  texture_upload: {label: 'Texture upload', hue: 'yellow', shape: 'up'},
  buffer_upload: {label: 'Buffer upload', hue: 'yellow', shape: 'up', second: true},
  gpu_sync: {label: 'GPU sync', hue: 'green', shape: 'square', second: true},
  gpu_bound: {label: 'GPU bound', hue: 'green', shape: 'square'},
  draw_submit: {label: 'Draw submission', hue: 'orange', shape: 'plus'},
  present: {label: 'Present', hue: 'sky', shape: 'down'},
  app_cpu: {label: 'App CPU', hue: 'blue', shape: 'circle'},
  app_blocked: {label: 'App blocked', hue: 'blue', shape: 'circle', second: true},
  descheduled: {label: 'Descheduled', hue: 'pink', shape: 'hourglass'},
  unknown: {label: 'Unknown', hue: 'grey', shape: 'dash'},
};

function causeMark(cause, attributes) {
  const {hue, shape, second} = CAUSES[cause];
  const style = {fill: `var(--${second ? 'card' : hue})`, stroke: `var(--${hue})`};
  return svg('path', {class: 'mark', d: SHAPES[shape], style, ...attributes});
}

function icon(...children) {
  return svg('svg', {class: 'icon', viewBox: '-8 -8 16 16', 'aria-hidden': 'true'}, children);
}

function causeLabel(cause) {
  return el('span', {class: 'cause'}, icon(causeMark(cause)), CAUSES[cause].label);
}

// The paint of a cause's part of a bar, as a CSS background.
function causeFill(cause) {
  const {hue, second} = CAUSES[cause];
  const solid = `var(--${hue})`;
  return second ? `repeating-linear-gradient(135deg, ${solid} 0 3px, var(--card) 3px 5px)` : solid;
}

function swatch(background, label) {
  return el('span', {class: 'cause'}, el('i', {class: 'swatch', style: {background}}), label);
}
