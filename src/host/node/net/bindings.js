'use strict';

// The bindings for sockets, HTTP, TLS, terminals, signals and child processes.

module.exports = {
  block_list: () => require('./block_list_binding.js'),
  cares_wrap: () => require('./dns_binding.js'),
  http_parser: () => require('../http/parser_binding.js'),
  ipc_serdes: () => require('../child/messages_binding.js'),
  js_stream: () => require('../tls/js_stream_binding.js'),
  pipe_wrap: () => require('./pipe_binding.js'),
  process_wrap: () => require('../child/process_binding.js'),
  signal_wrap: () => require('../child/signal_binding.js'),
  spawn_sync: () => require('../child/spawn_sync_binding.js'),
  stream_wrap: () => require('./stream_binding.js'),
  tcp_wrap: () => require('./tcp_binding.js'),
  tls_wrap: () => require('../tls/tls_binding.js'),
  tty_wrap: () => require('./tty_binding.js'),
};
