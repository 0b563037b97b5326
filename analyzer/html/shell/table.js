// Sortable tables. Only the rows in view are built, so a table may have any number.
//
//   table({label, rows, columns, sort, details})
//   label     names the table for screen readers
//   columns   {title, value: row => what it sorts by, show: (value, row) => text or node,
//             text: true for words (left-aligned, searched, first sorted upwards),
//             bar: true to draw the value as a bar too}; a null shows as "not measured",
//             and a column that is false is left out
//   sort      the title of the column to sort by at first; else the rows keep their order
//   details   row => node, shown under a row when it is opened
//   onSelect  row => ..., in place of details

const TABLE_ROWS = 15;
const TABLE_MORE_ROWS = 200;
const collator = new Intl.Collator('en', {numeric: true});

function textColumn(title, value, show) {
  return {title, value, show, text: true};
}

function numberColumn(title, value, show = format.number) {
  return {title, value, show};
}

function countColumn(title, value) {
  return numberColumn(title, value, format.count);
}

function shareColumn(title, value) {
  return {...numberColumn(title, value, format.percent), bar: true};
}

function sortedRows(rows, column, ascending) {
  const compare = column.text ? collator.compare : (a, b) => a - b;
  const order = ([a], [b]) =>
    a == null || b == null ? (a == null) - (b == null) : compare(a, b) * (ascending ? 1 : -1);
  return rows.map(row => [column.value(row), row]).sort(order).map(([, row]) => row);
}

class Table {
  constructor(options) {
    Object.assign(this, options, {columns: options.columns.filter(Boolean), shown: TABLE_ROWS, query: ''});
    this.largest = this.columns.map(column =>
      column.bar && this.rows.reduce((most, row) => Math.max(most, column.value(row) ?? 0), 0));
    this.headers = this.columns.map(column =>
      el('th', {scope: 'col', class: column.text ? null : 'number'},
        button(column.title, () => this.sortBy(column))));
    this.body = el('tbody');
    this.count = el('span', {class: 'muted', role: 'status'});
    this.more = button('Show more', () => this.draw(this.shown + TABLE_MORE_ROWS));
    this.node = el('div', {class: 'table'},
      el('div', {class: 'scroll'}, el('table', {'aria-label': this.label},
        el('thead', {}, el('tr', {}, this.headers)), this.body)),
      this.rows.length > TABLE_ROWS &&
        el('div', {class: 'controls'}, this.searchBox(), this.count, this.more));
    const first = this.columns.find(column => column.title === this.sort);
    if (first) this.sortBy(first);
    else this.draw();
  }

  searchBox() {
    const oninput = event => {
      this.query = event.target.value.toLowerCase();
      this.draw(TABLE_ROWS);
    };
    return this.columns.some(column => column.text) &&
      el('input', {type: 'search', placeholder: 'Filter', 'aria-label': `Filter ${this.label}`, oninput});
  }

  sortBy(column) {
    this.ascending = column === this.sortedBy ? !this.ascending : Boolean(column.text);
    this.sortedBy = column;
    this.rows = sortedRows(this.rows, column, this.ascending);
    this.headers.forEach(header => header.removeAttribute('aria-sort'));
    this.headers[this.columns.indexOf(column)]
      .setAttribute('aria-sort', this.ascending ? 'ascending' : 'descending');
    this.draw();
  }

  matches(row) {
    return this.columns.some(column =>
      column.text && String(column.value(row) ?? '').toLowerCase().includes(this.query));
  }

  draw(shown = this.shown) {
    this.shown = shown;
    const rows = this.query ? this.rows.filter(row => this.matches(row)) : this.rows;
    setChildren(this.body, rows.slice(0, shown).map(row => this.line(row)));
    this.count.textContent =
      `${format.count(Math.min(shown, rows.length))} of ${format.count(rows.length)}`;
    this.more.hidden = shown >= rows.length;
  }

  cell(row, column, index) {
    const value = column.value(row);
    const content = (column.show ? column.show(value, row) : value) ?? notMeasured();
    const share = this.largest[index] && value / this.largest[index];
    return el('td', {class: column.text ? null : 'number'}, content,
      share > 0.02 && el('div', {class: 'meter', style: {width: `${100 * share}%`}}));
  }

  line(row) {
    const line = el('tr', {}, this.columns.map((column, index) => this.cell(row, column, index)));
    if (!this.details && !this.onSelect) return line;
    // The button takes the keyboard's focus; its click bubbles up to the row.
    const opener = button([...line.firstChild.childNodes], null,
      {class: 'link', 'aria-expanded': this.details && 'false'});
    line.firstChild.append(opener);
    line.className = 'clickable';
    line.addEventListener('click',
      () => this.details ? this.toggle(row, line, opener) : this.onSelect(row));
    return line;
  }

  toggle(row, line, opener) {
    const open = opener.getAttribute('aria-expanded') === 'false';
    opener.setAttribute('aria-expanded', open);
    if (!open) return line.nextSibling.remove();
    line.after(el('tr', {class: 'details'},
      el('td', {colspan: this.columns.length}, this.details(row))));
  }
}

function table(options) {
  return new Table(options).node;
}
