// Render passes, and the programs that took the GPU's time when each draw was timed.

function passDetails(pass) {
  return facts([
    ['Target', commaList(pass.target, sizeText(pass), pass.format, pass.samples > 1 && `${pass.samples} samples`)],
    ['Frames', `${format.count(pass.frames)}, of which ${format.count(pass.gpu_frames)} timed`],
    ['Instances', format.count(pass.instances) ?? notMeasured()],
    ['Redundant binds', format.count(pass.redundant_binds) ?? notMeasured()],
    ['Draws with no fragment count', pass.uncounted_draws > 0 ? format.number(pass.uncounted_draws) : null],
    ['Batchable draws', format.count(pass.batchable_draws) ?? notMeasured()],
  ]);
}

function passSection({passes, pass_timing: timing}, manyWindows) {
  return [
    el('p', {class: 'hint'}, 'Means over the frames that have the pass. ', timing.note),
    table({
      label: 'Passes', rows: passes, details: passDetails,
      columns: [
        textColumn('Pass', pass => pass.name),
        manyWindows && countColumn('Window', pass => pass.window),
        textColumn('Kind', pass => pass.kind),
        sizeColumn(),
        numberColumn('GPU, ms', pass => pass.gpu_ms),
        shareColumn('Share of GPU', pass => pass.gpu_share),
        countColumn('Draws', pass => pass.draws),
        countColumn('Vertices', pass => pass.vertices),
        countColumn('Program switches', pass => pass.program_switches),
        passes.some(pass => pass.fragments != null) && countColumn('Fragments', pass => pass.fragments),
      ],
    }),
    timing.programs.length > 0 && [el('h3', {}, 'Programs by GPU time'), table({
      label: 'Programs by GPU time', rows: timing.programs, sort: 'Total GPU, ms',
      columns: [
        textColumn('Program', program => program.name),
        numberColumn('Total GPU, ms', program => program.total_gpu_ms),
        shareColumn('Share of GPU', program => program.gpu_share),
        countColumn('Draws', program => program.draws),
      ],
    })],
  ];
}
