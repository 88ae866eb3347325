// Loaded into the demo's child processes before their own code. The channel to the demo closes
// however the demo ends, even by kill -9, and no child may outlive it.
const die = (): void => {
  process.kill(process.pid, "SIGKILL");
};

if (!process.connected) die();
process.on("disconnect", die);
process.channel?.unref();
