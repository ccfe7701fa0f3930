// group: scheduling
// A million live timers over 50 delays.
const total = 1_000_000;
let ran = 0;
for (let i = 0; i < total; i++)
  setTimeout(
    () => {
      if (++ran === total) console.log(ran);
    },
    1 + ((i * 7919) % 50),
  );
