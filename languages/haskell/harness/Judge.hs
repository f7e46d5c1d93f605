{-# LANGUAGE FlexibleInstances, GADTs, IncoherentInstances, ScopedTypeVariables, UndecidableInstances #-}
{-# OPTIONS_GHC -O0 #-}

-- | Turns each request into the types of a function's parameters, calls it, and replies; see docs/harnesses.md.
--
-- The instances are incoherent so that one is chosen even where the function leaves a type open.
module Judge (Value (..), Plain (..), Whole, Real, Fraction, Point, serve) where

import Control.Exception (SomeException, displayException, evaluate, try)
import Control.Monad (unless)
import Data.Char (chr, isDigit, ord)
import Data.Complex (Complex ((:+)))
import Data.Int (Int64)
import Data.List (intercalate)
import Data.Ratio (Ratio, denominator, numerator, (%))
import Data.Word (Word64, Word8)
import GHC.IO.Handle.FD (fdToHandle)
import Numeric (readHex, showHex)
import Numeric.Natural (Natural)
import System.Environment (lookupEnv)
import System.IO
import Prelude hiding (Real)

type Whole = Integer

type Real = Double

type Fraction = Rational

type Point = Complex Double

-- | Any value. It is also what a function gets that does no more than compare and move its values.
data Value
  = Null
  | Truth Bool
  | -- | With its JSON.
    Number Rational String
  | Letter Char
  | Text String
  | -- | Text that may spell a number.
    Key String
  | List [Value]
  | -- | A list that the judge has chosen to give as a set, since making one drops repeats and sorts.
    Members [Value]
  | -- | A map, as pairs.
    Table [Value]

instance Eq Value where
  one == other = compare one other == EQ

instance Ord Value where
  compare one other = compare (key one) (key other)
    where
      key :: Value -> (Rational, [Value])
      key (Truth truth) = (if truth then 1 else 0, [])
      key (Number number _) = (number, [])
      key (Letter letter) = (toRational (ord letter), [])
      key (Text text) = (0, map Letter text)
      key (List items) = (0, items)
      key (Key text) = key (Text text)
      key (Members items) = (0, items)
      key (Table pairs) = (0, pairs)
      key Null = (0, [])

instance Show Value where
  show Null = "()"
  show (Truth truth) = show truth
  show (Number _ digits) = digits
  show (Letter letter) = show letter
  show (Text text) = show text
  show (Key text) = show text
  show (List items) = show items
  show (Members items) = show items
  show (Table pairs) = show pairs
  showList items = maybe (\rest -> "[" ++ intercalate "," (map show items) ++ "]" ++ rest) shows (letters items)

letters :: [Value] -> Maybe String
letters items@(Letter _ : _) = Just [letter | Letter letter <- items]
letters _ = Nothing

class Plain a where
  decode :: Value -> Maybe a
  encode :: a -> Value

instance Plain Value where
  decode = Just
  encode = id

instance Plain () where
  decode _ = Nothing
  encode _ = Null

instance Plain Bool where
  decode (Truth truth) = Just truth
  decode _ = Nothing
  encode = Truth

instance Plain Ordering where
  decode _ = Nothing
  encode = Text . show

instance Plain Char where
  decode (Letter letter) = Just letter
  decode (Text [letter]) = Just letter
  decode (Key [letter]) = Just letter
  decode _ = Nothing
  encode = Letter

instance Plain Integer where decode = whole; encode = number toRational

instance Plain Int where decode = whole; encode = number toRational

instance Plain Word where decode = whole; encode = number toRational

instance Plain Int64 where decode = whole; encode = number toRational

instance Plain Word8 where decode = whole; encode = number toRational

instance Plain Word64 where decode = whole; encode = number toRational

instance Plain Natural where decode = whole; encode = number toRational

instance Plain Double where decode = real; encode = number toRational

instance Plain Float where decode = real; encode = number toRational

instance (Integral a, Show a) => Plain (Ratio a) where
  decode (List [above, below]) = whole below >>= \own -> if own == 0 then Nothing else (% own) <$> whole above
  decode value = real value
  encode ratio
    | denominator ratio == 1 = number toRational (numerator ratio)
    | otherwise = Number (toRational ratio) (show (show (numerator ratio) ++ "/" ++ show (denominator ratio)))

instance (RealFloat a, Show a) => Plain (Complex a) where
  decode (List [x, y]) = (:+) <$> real x <*> real y
  decode value = (:+ 0) <$> real value
  encode (x :+ y) = Number (toRational (abs x + abs y)) (show (show x ++ (if y < 0 then "-" else "+") ++ show (abs y) ++ "i"))

instance Plain a => Plain (Maybe a) where
  decode Null = Just Nothing
  decode value = Just <$> decode value
  encode = maybe Null encode

instance (Plain a, Plain b) => Plain (a, b) where
  decode (List [a, b]) = (,) <$> decode a <*> decode b
  decode _ = Nothing
  encode (a, b) = List [encode a, encode b]

instance (Plain a, Plain b, Plain c) => Plain (a, b, c) where
  decode (List [a, b, c]) = (,,) <$> decode a <*> decode b <*> decode c
  decode _ = Nothing
  encode (a, b, c) = List [encode a, encode b, encode c]

instance (Plain a, Plain b, Plain c, Plain d) => Plain (a, b, c, d) where
  decode (List [a, b, c, d]) = (,,,) <$> decode a <*> decode b <*> decode c <*> decode d
  decode _ = Nothing
  encode (a, b, c, d) = List [encode a, encode b, encode c, encode d]

instance (Plain a, Plain b) => Plain (Either a b) where
  decode value = maybe (Right <$> decode value) (Just . Left) (decode value)
  encode = either encode encode

-- Any Foldable or Monad that the function leaves open is a list. `Show` lets the item's type be defaulted.
instance (list ~ [], Plain a, Show a) => Plain (list a) where
  decode (List items) = mapM decode items
  decode (Members items) = mapM decode items
  decode (Text text) = mapM (decode . Letter) text
  decode (Key text) = decode (Text text)
  decode _ = Nothing
  encode = List . map encode

whole :: Integral a => Value -> Maybe a
whole value = do
  exact <- real value :: Maybe Rational
  let own = truncate exact
  if toRational own == exact then Just own else Nothing

real :: Fractional a => Value -> Maybe a
real (Number exact _) = Just (fromRational exact)
real (Truth truth) = Just (if truth then 1 else 0)
real (Key text) | [(own, "")] <- reads text = Just (fromInteger own)
real _ = Nothing

number :: Show a => (a -> Rational) -> a -> Value
number exact own = Number (exact own) (show own)

class Callable f where
  -- | There is nothing if it does not take such arguments.
  call :: f -> [Value] -> Maybe (IO Value)

  -- | How many arguments it takes. It is not evaluated.
  arity :: f -> Int
  arity _ = 0

instance (Plain a, Show a, Callable r) => Callable (a -> r) where
  call function (first : rest) = decode first >>= \argument -> call (function argument) rest
  call _ [] = Nothing
  arity function = 1 + arity (function undefined)

instance (Plain a, Show a) => Callable (IO a) where
  call action arguments = if null arguments then Just (encode <$> action) else Nothing

instance (Plain a, Show a) => Callable a where
  call result = call (return result :: IO a)

parse :: String -> (Value, String)
parse (first : rest)
  | first `elem` " ,:" = parse rest
  | first `elem` "[{" = let (items, after) = list rest in (if first == '[' then List items else Table (pairs items), after)
  | first == '"' = let (own, after) = text rest in (Text own, after)
  where
    list (end : after) | end `elem` "]}" = ([], after)
    list more = let (item, next) = parse more; (items, after) = list next in (item : items, after)
    pairs (Text key : value : more) = List [Key key, value] : pairs more
    pairs _ = []
    text ('"' : after) = ([], after)
    text ('\\' : 'u' : more) = chr (fst (head (readHex (take 4 more)))) `before` drop 4 more
    text ('\\' : letter : more) = maybe letter id (lookup letter (zip "bfnrt" "\b\f\n\r\t")) `before` more
    text more = head more `before` tail more
    before letter more = let (own, after) = text more in (letter : own, after)
parse json = (scalar word, after)
  where
    (word, after) = break (`elem` " ,]}") json
    scalar "null" = Null
    scalar "true" = Truth True
    scalar "false" = Truth False
    scalar _
      | all (\letter -> isDigit letter || letter == '-') word = Number (fromInteger (read word)) word
      | (units, '.' : places) <- break (== '.') word, all isDigit places = Number (read (units ++ places) % 10 ^ length places) word
      | otherwise = Number (toRational (read word :: Double)) word

-- | An empty list is an empty string at the depth at which the cases have text.
write :: Int -> Value -> String
write _ Null = "null"
write _ (Truth truth) = if truth then "true" else "false"
write _ (Number _ digits) = digits
write depth (Letter letter) = write depth (Text [letter])
write _ (Text text) = '"' : concatMap escape text ++ "\""
  where
    escape letter
      | letter < ' ' || letter `elem` "\"\\" || letter >= '\xd800' && letter < '\xe000' = "\\u" ++ tail (showHex (0x10000 + ord letter) "")
      | otherwise = [letter]
write depth (Key text) = write depth (Text text)
write depth (Members items) = write depth (List items)
write depth (Table pairs) = maybe (write depth (List pairs)) (\members -> "{" ++ intercalate "," members ++ "}") (mapM member pairs)
  where
    member (List [key, value]) = case write 0 key of
      '[' : _ -> Nothing
      name -> Just ((if take 1 name == "\"" then name else show name) ++ ":" ++ write (-1) value)
    member _ = Nothing
write 0 (List []) = "\"\""
write depth (List items) = maybe ("[" ++ intercalate "," (map (write (depth - 1)) items) ++ "]") (write depth . Text) (letters items)

answer :: Callable f => Int -> f -> Value -> IO String
answer textDepth function (List (List arguments : List forms : Number wanted _ : _)) = case call function (zipWith inForm forms arguments) of
  Nothing -> return "{\"refused\":\"they differ from its parameters in number or in type\"}"
  Just action -> do
    unless (wanted == 0) (hSetBuffering stdout NoBuffering)
    fractions <- lookupEnv "JUDGE_FRACTIONS"
    outcome <- try (action >>= \result -> let line = reply (maybe decimal (const id) fractions (cut result)) in line <$ evaluate (length line))
    either (\(failure :: SomeException) -> "{\"raised\":true}" <$ hPutStrLn stderr (displayException failure)) return outcome
  where
    inForm form (List items) | form == Text "set" = Members (map (inForm form) items)
    inForm _ argument = argument
    decimal (Number exact json) | '/' `elem` json = encode (fromRational exact :: Double)
    decimal (List items) = List (map decimal items)
    decimal result = result
    cut (List items) | wanted > 0 = List (take (truncate wanted) items)
    cut result = result
    reply Null = "{}"
    reply (List (Null : rest)) | all isNull rest = "{}"
    -- False, 0 and an empty list all compare as equal to Null.
    reply result = "{\"data\":true,\"truthy\":" ++ write 0 (Truth (result /= Null)) ++ ",\"returned\":" ++ write textDepth result ++ "}"
    isNull Null = True
    isNull _ = False
answer _ _ _ = return "{\"refused\":\"the request cannot be read\"}"

-- | The number is how many lists deep the cases' outputs have text, or -1.
serve :: Callable f => Int -> f -> IO ()
serve textDepth function = do
  [requests, replies] <- mapM fdToHandle [3, 4]
  mapM_ (`hSetEncoding` utf8) [requests, replies]
  let send line = hFlush stdout >> hPutStrLn replies line >> hFlush replies
  send ("{\"required\":" ++ show (arity function) ++ "}")
  hGetContents requests >>= mapM_ (\line -> answer textDepth function (fst (parse line)) >>= send) . lines
