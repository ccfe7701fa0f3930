throw new RangeError('from a script');
