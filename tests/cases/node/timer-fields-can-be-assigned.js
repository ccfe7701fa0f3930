// Assigning to a timer's underscored fields turns it into an interval, changes its period or ends it.
// hosts: node
const once = setTimeout(() => {
  console.log('timeout, repeating every', once._repeat);
  if (once._repeat) {
    clearTimeout(once);
    slowDown();
  } else {
    once._repeat = 2;
  }
}, 1);

function slowDown() {
  const interval = setInterval(() => {
    console.log('interval of', interval._idleTimeout);
    if (interval._idleTimeout === 1) interval._repeat = 5;
    else interval._idleTimeout = -1;
  }, 1);
  process.on('exit', () => console.log('ended', interval._destroyed));
}

console.log(typeof once.unref.call({}), once.hasRef());
