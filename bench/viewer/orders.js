// A long trace with full queues, a busy heap and much output.

const totals = { count: 0, sum: 0 };
let next = 0;

function price(order) {
  return order.quantity * 3;
}

async function handle(order) {
  const cost = await price(order);
  totals.count += 1;
  totals.sum += cost;
  console.log('order', order.id, 'costs', cost);
}

function receive() {
  const order = { id: next, quantity: next % 7 };
  next += 1;
  setTimeout(() => handle(order), 100 + (order.id % 50));
  if (next < 3600) setImmediate(receive);
}

receive();
