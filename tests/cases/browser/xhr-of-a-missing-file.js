// hosts: browser
const request = new XMLHttpRequest();
request.onreadystatechange = () => console.log('state', request.readyState);
request.onload = () => console.log('load', request.status);
request.onprogress = () => console.log('progress');
request.open('GET', 'fixture-absent.txt');
request.send();
