// Uses the report of a 160x90 demo with five sampled frames.
import assert from 'node:assert/strict';
import {withPage} from './browser.js';

await withPage(process.argv[2], async page => {
  const heat = () => page.run(() => {
    const image = document.querySelector('.heatmap .over');
    return {source: image.src, hidden: Number(getComputedStyle(image).clipPath.match(/(\d+)%/)[1])};
  });
  assert.deepEqual(await page.run(() => [...document.images].map(image => image.naturalWidth / image.naturalHeight)),
    [160 / 90, 160 / 90]);
  await page.drag('.heatmap', 0.2, 0.5);
  const scene = await heat();
  assert.equal(scene.hidden, 50);
  await page.press('ArrowRight');
  assert.equal((await heat()).hidden, 51);
  await page.focus('#layer');
  await page.press('ArrowDown');
  assert.notEqual((await heat()).source, scene.source);
  await page.click('[aria-label="Sampled frames"] tr:nth-child(5) td');
  assert.match(await page.text('#overdraw .notice'), /no picture of this frame/);

  assert.match(await page.text('#shaders .tiles'), /^Compiled28Linked14Failed0/);
  await page.click('[aria-label="Objects by call site"] td');
  assert.match(await page.text('#objects .stack'), /main /);
});
