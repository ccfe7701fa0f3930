// hosts: node
// A port that opens during a pool callback is served before all older ports from then on.
const older = new MessageChannel();
older.port1.on('message', (text) => console.log(text));
require('fs').stat('.', () => {
  const newer = new MessageChannel();
  newer.port1.on('message', (text) => console.log(text));
  setImmediate(() => {
    older.port2.postMessage('older');
    newer.port2.postMessage('newer');
    setImmediate(() => { older.port1.close(); newer.port1.close(); });
  });
});
