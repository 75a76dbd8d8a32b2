// Loaded ahead of a measured program, to make its peak memory in kilobytes its last line of stderr.
process.on('exit', () => process.stderr.write(`\n${process.resourceUsage().maxRSS}\n`));
