'use strict';

// What a world does not allow, such as an outside address with --virtual. refusal.h mirrors the code.

const { codedError } = require('../errors/coded_error.js');

const CODE = 'ERR_GYRE_SIMULATED';

/** @param {string} message */
const refusal = (message) => codedError(Error, CODE, message);

/** @param {any} error */
const isRefusal = (error) => error?.code === CODE;

module.exports = { isRefusal, refusal };
