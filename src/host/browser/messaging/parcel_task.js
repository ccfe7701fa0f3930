'use strict';

const { hasParcel } = require('../../common/threads/post_office.native');
const { openMailPort } = require('../scheduling/page_scheduler.native');
const { serve } = require('../scheduling/tasks.js');

/**
 * A task that runs for each parcel on a link, once that listens to it, until it is cancelled.
 * @param {number} link
 * @param {() => void} receive must unpack the parcel
 * @param {() => void} [hungUp]
 */
const serveParcels = (link, receive, hungUp) => serve(openMailPort(), () => (hasParcel(link) ? receive() : hungUp?.()));

module.exports = { serveParcels };
