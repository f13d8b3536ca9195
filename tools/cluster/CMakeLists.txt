add_front_end(zermelo_cluster EXCLUDE_FROM_ALL driver.cpp job_text.cpp journal.cpp remote_check.cpp
    remote_executor.cpp worker.cpp)
target_link_libraries(zermelo_cluster PUBLIC zermelo_jobs)
