// hosts: browser
// wait: 2500
// A reply that comes while the page is busy is ahead of what the page queues afterwards. But the page holds its
// messages back until it has heard that the worker's script has ended.
const worker = new Worker('data:text/javascript,postMessage("ready"); onmessage = () => postMessage("reply")');

function askAndStayBusy() {
  setTimeout(() => console.log('timer set before'));
  worker.postMessage('ask');
  for (const end = performance.now() + 400; performance.now() < end; );
  setTimeout(() => console.log('timer set after'));
}

let replies = 0;
worker.onmessage = ({ data }) => {
  console.log(data);
  if (data === 'ready') askAndStayBusy();
  else if (++replies === 1) setTimeout(askAndStayBusy, 50);
};
