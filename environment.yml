# What Zermelo needs, from conda-forge. tools/run makes this environment where it cannot use apt.
name: zermelo
channels:
  - conda-forge
dependencies:
  # The build
  - binutils
  - c-compiler
  - cxx-compiler
  - cmake>=3.25
  - make
  - ninja
  - pkg-config
  - fmt>=9
  - libboost-devel
  - nauty
  - nlohmann_json>=3.11
  - tbb-devel
  - tomlplusplus>=3.3
  - tsl_robin_map
  - xxhash
  - zstd
  # Plots and pictures
  - gnuplot
  - graphviz
  # The Python package
  - python>=3.10
  - distributed
  - numpy
  - pip
  - pybind11>=2.10
  - python-build
  - setuptools
  # The tests
  - gtest
  - gmock
  - pytest
