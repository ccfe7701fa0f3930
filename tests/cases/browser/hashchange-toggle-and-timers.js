// hosts: browser
onload = () => setTimeout(() => {
  onhashchange = () => console.log('hashchange');
  onpopstate = () => console.log('popstate');
  const details = document.createElement('details');
  details.ontoggle = () => console.log('toggle');
  setTimeout(() => console.log('timer 1'));
  location.hash = 'a';
  details.open = true;
  setTimeout(() => console.log('timer 2'));
  console.log('task end');
}, 30);
