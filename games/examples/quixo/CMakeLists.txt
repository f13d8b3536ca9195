cmake_minimum_required(VERSION 3.25)
project(quixo LANGUAGES CXX)

find_package(Zermelo REQUIRED)
zermelo_add_plugin(quixo quixo.cpp)
