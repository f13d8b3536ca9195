add_library(zermelo_cluster STATIC EXCLUDE_FROM_ALL
    brief.cpp driver.cpp job_text.cpp journal.cpp remote_workforce.cpp worker.cpp)
target_link_libraries(zermelo_cluster PUBLIC zermelo_cli zermelo_jobs PRIVATE zermelo_verification)
target_compile_options(zermelo_cluster PRIVATE ${ZERMELO_COLD_OPTIONS})
