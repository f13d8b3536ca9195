add_library(zermelo_tuner STATIC EXCLUDE_FROM_ALL tuner.cpp)
target_include_directories(zermelo_tuner PUBLIC ..)
target_link_libraries(zermelo_tuner PUBLIC zermelo_games zermelo_solvers)

add_executable(zermelo-tune EXCLUDE_FROM_ALL tune_main.cpp)
target_link_libraries(zermelo-tune PRIVATE zermelo_tuner)
