'use strict';

module.exports = ['dgram', 'http2'];
