name: gyre
channels:
  - conda-forge
  - nodefaults
dependencies:
  - nodejs=26.10.0
  - libuv=1.52.1
  - libcurl=8.23
  - zlib=1.3.2
  - brotli=1.2
  - gxx=15.2
  - cmake=4.2
  - ninja=1.13
  - clang-tools=22.1.0
  # For the built-in headers that clang-tidy needs.
  - clang-22=22.1
  - cli11=2.7.2
  - nlohmann_json=3.12
  - gtest=1.17
  - benchmark=1.9
