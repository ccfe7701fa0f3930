'use strict';

module.exports = ['cluster', 'dgram', 'http2'];
