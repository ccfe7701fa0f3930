// The modules of this folder, but for provide.js, are loaded into each window's own realm, so that their promises,
// errors and results are the page's. This is what they get from the glue.

type Services = ReturnType<typeof import('./provide.js').createFetchServices>;

declare const services: Services;
export = services;
