'use strict';

// The values of Family in src/world/network.h.
exports.Family = Object.freeze({ unix: 0, ipv4: 4, ipv6: 6 });

// What Node's library calls them.
exports.addressFamilies = Object.freeze({ AF_UNSPEC: 0, AF_INET: 2, AF_INET6: 10 });
