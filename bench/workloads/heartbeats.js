// group: applications
// 50,000 connections, each with a heartbeat interval that pushes back an idle timeout.
let [open, beats, dropped] = [50_000, 0, 0];
for (let id = 0; id < open; id++) {
  let left = 20;
  const idle = setTimeout(() => dropped++, 60_000);
  const heartbeat = setInterval(
    () => {
      beats++;
      idle.refresh();
      if (--left > 0) return;
      clearInterval(heartbeat);
      clearTimeout(idle);
      if (--open === 0) console.log(beats, dropped);
    },
    1 + (id % 5),
  );
}
