cmake_minimum_required(VERSION 3.25)
project(othello LANGUAGES CXX)

find_package(Zermelo REQUIRED)
zermelo_add_plugin(othello othello.cpp)
