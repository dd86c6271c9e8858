/** Names of the C and POSIX libraries that projects define again, for another platform or for a test. */
export const standardNames = new Set(
  `malloc calloc realloc free alloca abort exit _exit atexit assert errno getenv setenv unsetenv system qsort bsearch
   abs labs atoi atol atoll atof strtol strtoll strtoul strtoull strtod rand srand random
   memcpy memmove memset memcmp memchr memrchr memmem bzero strlen strnlen strcpy strncpy strlcpy strcat strncat strlcat
   strcmp strncmp strcasecmp strncasecmp strchr strrchr strstr strcasestr strdup strndup strtok strtok_r strsep strerror
   strspn strcspn strpbrk isalpha isdigit isxdigit isspace isalnum isupper islower isprint isascii tolower toupper
   printf fprintf sprintf snprintf vprintf vfprintf vsprintf vsnprintf asprintf vasprintf sscanf fscanf perror puts fputs
   fputc putc putchar getc fgetc fgets getline getchar fopen fdopen fclose fread fwrite fflush fseek ftell fseeko ftello
   fileno remove rename popen pclose stdin stdout stderr FILE NULL EOF
   open close read write pread pwrite readv writev lseek stat fstat lstat access unlink mkdir rmdir chdir getcwd chmod dup
   dup2 pipe fork execv execvp waitpid kill signal sigaction isatty fcntl ioctl fsync ftruncate mmap munmap mkstemp realpath
   opendir readdir closedir getpid getuid getopt getopt_long basename dirname sleep usleep nanosleep time clock gettimeofday
   clock_gettime gmtime gmtime_r localtime localtime_r mktime strftime timeval timespec iovec
   socket bind listen accept connect send recv sendto recvfrom select poll shutdown setsockopt getsockopt getaddrinfo
   freeaddrinfo inet_ntop inet_pton htons htonl ntohs ntohl socklen_t sockaddr dlopen dlsym dlclose setjmp longjmp
   pthread_create pthread_join pthread_mutex_init pthread_mutex_lock pthread_mutex_unlock pthread_mutex_destroy pthread_t
   pthread_mutex_t pthread_cond_init pthread_cond_wait pthread_cond_signal pthread_cond_broadcast pthread_cond_destroy
   va_list va_start va_end va_arg va_copy offsetof log pow sqrt floor ceil round isnan isinf main`.split(/\s+/),
);
