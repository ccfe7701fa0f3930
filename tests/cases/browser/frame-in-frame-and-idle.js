// hosts: browser
// wait: 500
onload = () => setTimeout(() => {
  requestIdleCallback(() => console.log('idle'));
  requestAnimationFrame(() => {
    console.log('frame 1');
    requestAnimationFrame(() => console.log('frame 2'));
  });
}, 150);
