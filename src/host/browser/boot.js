'use strict';

// Runs at build time. What it leaves on the heap is the snapshot that every page starts from.
// The page's realms are not in it: a snapshot cannot hold contexts that refer to each other.

require('./dom/connect.js');
require('./start.js');
