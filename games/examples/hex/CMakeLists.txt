cmake_minimum_required(VERSION 3.25)
project(hex LANGUAGES CXX)

find_package(Zermelo REQUIRED)
zermelo_add_plugin(hex hex.cpp)
