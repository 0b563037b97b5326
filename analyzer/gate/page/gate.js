// What the pages of `compare` and `history` share.

const formatIn = {ms: format.duration, bytes: format.bytes,
  count: value => Number.isInteger(value) ? format.count(value) : format.number(value)};

// From [mark, class, text] rows.
function findingList(rows) {
  return el('ul', {class: 'findings'}, rows.map(([mark, tone, text]) =>
    el('li', {}, el('b', {class: tone}, mark), el('span', {}, text))));
}

function warningRows(warnings) {
  return warnings.map(text => ['warning', 'warn', text]);
}
