// hosts: browser
new Response('text').body.getReader().read().then((result) => console.log('keys', Object.keys(result).join()));
