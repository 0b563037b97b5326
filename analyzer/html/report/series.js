// One window's frames over the run, as analyzer/html/timeline.c packs them. A point is one frame,
// or the range of `step` frames placed at the slowest of them.

function runningSum(differences) {
  let sum = 0;
  return differences.map(difference => sum += difference);
}

class Series {
  constructor(packed) {
    Object.assign(this, packed, {frame: runningSum(packed.frame), end_ms: runningSum(packed.end_ms)});
    this.lines = packed.lines.map(line => ({low: line.high, ...line}));
  }

  // The first point at or after a frame.
  find(frame) {
    let [low, high] = [0, this.frame.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.frame[middle] < frame) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  // At most about `count` points that cover the frames from `first` to `last`.
  thin(first, last, count) {
    const start = Math.max(0, this.find(first) - 1);
    const end = Math.min(this.frame.length, this.find(last) + 1);
    const size = Math.max(1, Math.ceil((end - start) / count));
    const points = [];
    for (let at = start - start % size; at < end; at += size)
      points.push(this.merge(at, Math.min(at + size, this.frame.length)));
    return points;
  }

  // Keeps each line's minimum and maximum, so that no spike is lost.
  merge(start, end) {
    const times = this.lines[0].high;
    let slowest = start;
    for (let i = start; i < end; i++) if (times[i] > times[slowest]) slowest = i;
    const ranges = this.lines.map(line => {
      let [low, high] = [Infinity, -1];
      for (let i = start; i < end; i++) {
        if (line.high[i] < 0) continue;
        low = Math.min(low, line.low[i]);
        high = Math.max(high, line.high[i]);
      }
      return high < 0 ? null : [low / 1000, high / 1000];
    });
    return {
      frame: this.frame[slowest], endMs: this.end_ms[slowest], scene: this.scene[slowest], ranges,
      frames: Math.min(end * this.step, this.frames) - start * this.step,
    };
  }
}
