package org.springframework.data.elasticsearch.repository;

import org.springframework.data.repository.*;

interface ElasticsearchRepository<T, ID> extends PagingAndSortingRepository<T, ID> {}
