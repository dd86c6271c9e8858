package org.springframework.data.r2dbc.repository;

import org.springframework.data.repository.reactive.*;

interface R2dbcRepository<T, ID> extends ReactiveSortingRepository<T, ID> {}
