cmake_minimum_required(VERSION 3.25)
project(breakthrough LANGUAGES CXX)

find_package(Zermelo REQUIRED)
zermelo_add_plugin(breakthrough breakthrough.cpp WEIGHTS breakthrough.weights)
