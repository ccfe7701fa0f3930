// group: applications
// A tree is walked one node to an immediate, and each reports back to its parent.
function visit(depth, done) {
  if (depth === 0) return done(1);
  let [waiting, leaves] = [3, 0];
  const collect = (count) => {
    leaves += count;
    if (--waiting === 0) process.nextTick(done, leaves);
  };
  for (let child = 0; child < 3; child++) setImmediate(visit, depth - 1, collect);
}

let [rounds, total] = [40, 0];
const again = (leaves) => {
  total += leaves;
  if (rounds-- > 0) visit(9, again);
  else console.log(total);
};
again(0);
