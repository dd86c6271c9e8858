package scala.util

class Try[A] {
  def get: A
  def getOrElse(fallback: Any): A
  def toOption: Option[A]
  def toEither: Either[Throwable, A]
  def foreach(action: A => Any): Unit
  def recover(fallback: Throwable => Any): Try[A]
  def map[B](change: A => B): Try[B]
  def flatMap[B](change: A => Try[B]): Try[B]
}
object Try {
  def apply[A](value: A): Try[A]
}
case class Success[A](value: A) extends Try[A]
case class Failure[A](exception: Throwable) extends Try[A]

object Using {
  def apply[R, A](resource: R)(use: R => A): Try[A]
  def resource[R, A](resource: R)(use: R => A): A
}
