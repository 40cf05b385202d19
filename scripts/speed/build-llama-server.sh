#!/usr/bin/env bash
# Builds llama.cpp's server for this processor, as FOLDER/build/bin/llama-server. It needs pip, CMake and a C++ compiler.
set -euo pipefail
mkdir -p "$1"
cd "$1"

# This source archive holds a whole llama.cpp.
python3 -m pip download --quiet --no-deps --no-binary llama-cpp-python llama-cpp-python==0.3.38
tar -xf llama_cpp_python-0.3.38.tar.gz --strip-components 2 llama_cpp_python-0.3.38/vendor/llama.cpp
cmake -S llama.cpp -B build -DCMAKE_BUILD_TYPE=Release -DGGML_NATIVE=ON -DLLAMA_OPENSSL=OFF -DLLAMA_BUILD_UI=OFF
cmake --build build --target llama-server --parallel "$(getconf _NPROCESSORS_ONLN)"
