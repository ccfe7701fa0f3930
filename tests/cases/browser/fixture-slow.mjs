console.log('slow module starts');
await new Promise((resolve) => setTimeout(resolve, 100));
console.log('slow module ends');
