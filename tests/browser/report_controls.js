// Uses the report of `page_trace small boss` with the mouse and the keyboard.
import assert from 'node:assert/strict';
import {withPage} from './browser.js';

const CHART = '#plot .chart';

async function shownRange(page) {
  return (await page.text('#range')).match(/\d+/g).map(Number);
}

async function verdictComesFirst(page) {
  assert.match(await page.text('h1'), /^2 hitches cost 130 ms/);
  assert.equal(await page.text('section h2'), 'Findings');
  assert.deepEqual(await page.texts('.scenes div'), ['menu', 'boss']);
  assert.match(await page.text('#hitch h3'), /^Frame 100 .*90.0 ms Shader first use/);
}

async function pickHitches(page) {
  await page.click('.marks [data-frame="300"]');
  assert.match(await page.text('#hitch h3'), /^Frame 300 .*Texture upload/);
  assert.equal((await page.texts('#hitch .column')).length, 61);
  assert.match(await page.text('#hitch .readout'), /Texture upload 50.0 ms.*App CPU 10.0 ms/);
  assert.match(await page.text('#hitch summary'), /glTexImage2D/);
  assert.deepEqual(await page.texts('#hitch .stack li'), ['boss+0x10', 'boss+0x20']);
  await page.click(CHART, 0.29);
  assert.match(await page.text('#hitch h3'), /^Frame 100 /);
  assert.match(await page.text('.tooltip'), /Frame 100 .*90.0 ms.*menu.*Shader first use/);
  await page.press('n');
  assert.match(await page.text('#hitch h3'), /^Frame 300 /);
  await page.focus('#findings button');
  await page.press('Enter', 'ArrowLeft');
  assert.match(await page.text('#hitch .readout'), /^Frame 99: 10.0 ms/);
}

async function zoom(page) {
  await page.drag(CHART, 0.5, 0.7);
  const [first, last] = await shownRange(page);
  assert.ok(first > 150 && last < 300 && last - first > 50, `${first} to ${last}`);
  assert.deepEqual(await page.texts('.marks g'), []);
  await page.click(CHART, 0.5, 2);
  assert.deepEqual(await shownRange(page), [0, 399]);
  await page.press('+');
  assert.deepEqual(await shownRange(page), [0, 200]);
  await page.press('ArrowRight');
  assert.deepEqual(await shownRange(page), [50, 250]);
  await page.press('0');
  await page.click('.scenes div:last-child');
  assert.deepEqual(await shownRange(page), [200, 399]);
}

async function sortTables(page) {
  const frames = () => page.texts('[aria-label="All hitches"] td:first-child');
  assert.deepEqual(await frames(), ['100', '300']);
  await page.click('[aria-label="All hitches"] th button');
  assert.deepEqual(await frames(), ['300', '100']);
  await page.press('Enter');
  assert.deepEqual(await frames(), ['100', '300']);
  await page.click('#passes td');
  assert.match(await page.text('#passes .details'), /64\u00d764/);
}

async function unmeasuredIsSaid(page) {
  await page.focus('#window');
  await page.press('ArrowDown');
  assert.deepEqual(await shownRange(page), [0, 49]);
  assert.match(await page.text('.tiles'), /Median frame20.0 ms.*Median GPUnot measured/);
  assert.match(await page.text('#times'), /gpu_timing is off/);
}

async function themesAndNarrowScreens(page) {
  const background = () => page.run(() => getComputedStyle(document.body).backgroundColor);
  const light = await background();
  await page.setSystemTheme('dark');
  assert.notEqual(await background(), light);
  await page.click('#theme');
  assert.equal(await background(), light);
  await page.resize(360, 700);
  assert.equal(await page.run(() => document.documentElement.scrollWidth), 360);
}

await withPage(process.argv[2], async page => {
  for (const check of [verdictComesFirst, pickHitches, zoom, sortTables, unmeasuredIsSaid, themesAndNarrowScreens])
    await check(page);
});
